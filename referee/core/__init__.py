"""The types, timings and refusals that every part of the referee uses."""
