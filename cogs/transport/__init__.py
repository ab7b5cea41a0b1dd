"""Single requests to Discord: its limits, its errors and its time. It knows no contest."""
