"""Answering a person's request: acknowledging it, carrying it out, and replying."""
