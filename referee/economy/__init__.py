"""Chips: wallets, stakes, pots, and the daily limits on winning and transferring them."""
