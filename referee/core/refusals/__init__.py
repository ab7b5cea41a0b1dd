"""Why the referee turns a request down, by subject."""
