"""What acts on everything: moderation, seasons, imports, erasure and the audit."""
