"""Getting each change of a contest, and each announcement, onto a message that shows it."""
