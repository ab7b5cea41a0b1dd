"""Language models as players: the host's list, the question put to one, and its answer."""
