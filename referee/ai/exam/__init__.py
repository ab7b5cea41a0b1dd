"""The exam: AIs play the same deals, and are scored by the cost of their mistakes."""
