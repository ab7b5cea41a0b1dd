"""A person: their preferences, their data, their stats and their skill."""
