"""Why a daily exhibition is turned down."""

from engine.errors import Refusal


class BadTimeOfDay(Refusal): ...


class NeedsTimeOfDay(Refusal): ...


class NeedsTwoAis(Refusal): ...


class NotInAThread(Refusal): ...
