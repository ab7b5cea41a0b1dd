"""The built-in AIs, the cost of decisions, and the solver behind both."""
