"""What keeps a hosted referee going: its settings, scheduler, outbox and backups."""
