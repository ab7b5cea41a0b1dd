"""A server's settings, and what its admins can do."""
