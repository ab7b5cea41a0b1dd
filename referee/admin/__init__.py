"""Work that spans a server's data: moderation, seasons, imports, erasure and the audit."""
