"""Commands and buttons. Each reads a request, makes one call to the referee, and answers."""
