"""Balance files: reading those that servers bring from other bots, and writing our own."""

from referee.economy.imports.reading import read_balances
from referee.economy.imports.rows import MAX_BYTES, MAX_ROWS, BalanceFile, Skipped
from referee.economy.imports.writing import write_balances

__all__ = ["MAX_BYTES", "MAX_ROWS", "BalanceFile", "Skipped", "read_balances", "write_balances"]
