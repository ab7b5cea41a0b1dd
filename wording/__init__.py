"""The sentences that Discord and the terminal share, and their translations."""
