"""One deal: its cards, its moves and its settlement."""
