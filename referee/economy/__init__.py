"""Wallets, seasons, imports and the audit."""
