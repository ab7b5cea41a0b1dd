"""Players' preferences, stats, leaderboards, skill ratings and training."""
