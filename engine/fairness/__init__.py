"""The shuffle, the records of what was dealt, and checking them."""
