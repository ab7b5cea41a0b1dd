"""Balance files: reading those that servers bring from other bots, and writing our own."""

from referee.admin.imports.reading import BalanceFile, read_balances
from referee.admin.imports.tables import MAX_BYTES
from referee.admin.imports.writing import write_balances

__all__ = ["MAX_BYTES", "BalanceFile", "read_balances", "write_balances"]
