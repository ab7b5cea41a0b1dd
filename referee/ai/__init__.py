"""AIs in a seat: the roster, language models and their exam."""
