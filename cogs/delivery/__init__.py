"""Getting answers, and each change of a contest, onto the messages that show them."""
