"""What people enter: challenges, series, tables and tournaments, with their pots and pools."""
