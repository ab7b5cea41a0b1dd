"""Why a balance file, or one row of it, can't be used."""

from dataclasses import dataclass

from engine.errors import Refusal


@dataclass
class BadImport(Refusal):
    """Values are given by position, which is how an exception survives pickling."""


@dataclass
class PastLimit(BadImport):
    limit: int


@dataclass
class Unclear(BadImport):
    names: list[str]


@dataclass
class ChoiceNeeded(Unclear):
    samples: dict[str, list[str]]


@dataclass
class BadRow(BadImport):
    """Only this row is lost, unless no other can be used."""

    row: int
    value: str


class EmptyFile(BadImport): ...


class NotATable(BadImport): ...


class BadWorkbook(BadImport): ...


class BadDatabase(BadImport): ...


class UploadGone(BadImport): ...


class NoUserIds(BadImport): ...


class JsonTooComplex(BadImport): ...


class FileTooLarge(PastLimit): ...


class TooManyRows(PastLimit): ...


class TooManyCells(BadImport): ...


class TooManyChips(PastLimit): ...


class NoAmounts(Unclear): ...


class NoSuchField(ChoiceNeeded): ...


class SeveralUsers(Unclear): ...


class RepeatedKey(Unclear): ...


class OtherServersOnly(Unclear): ...


class BrokenJson(BadRow): ...


class EndlessRow(BadRow): ...


class ExtraCells(BadRow): ...


class NotAServerId(BadRow): ...


class NotAUserId(BadRow): ...


class RoundedId(BadRow): ...


class RepeatedId(BadRow): ...


class MissingBalance(BadRow): ...


class NotABalance(BadRow): ...


class AmbiguousBalance(BadRow): ...


class RoundedBalance(BadRow): ...


class BalanceTooLarge(BadRow): ...
