"""The errors that are meant for people. Each message names the cause and the next step."""


class Refusal(Exception):
    """A request that was turned down. Nothing has changed."""


class HostError(Exception):
    """A fault that only the host can mend. Like a log line, its message is English."""


class BadAmount(Refusal):
    """An amount that cannot be read, or is outside its limits."""


class BadFile(Refusal):
    """A file that a user brought cannot be used."""


class BadSetting(Refusal):
    """A setting that cannot be used."""


class IllegalMove(Refusal):
    """A move that the rules do not allow now."""


class StorageFailed(Exception):
    """The database cannot be used. The message is for the host, not for players."""


class Unreachable(Exception):
    """Discord can't be reached. Unlike a bad setting, this may pass by itself."""
