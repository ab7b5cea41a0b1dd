"""A server's settings, permissions, admin log, announcements and winners' roles."""
