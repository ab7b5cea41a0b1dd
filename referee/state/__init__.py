"""Contests, matches and users, as one transaction holds them."""
