"""The error that a model's server can cause."""


class ModelFailed(Exception):
    """A model's server gave no answer. The message holds no key or card, so it is safe to log."""
