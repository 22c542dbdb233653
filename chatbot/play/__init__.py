"""What players and time do to matches: the session manager, and one module per use case."""
