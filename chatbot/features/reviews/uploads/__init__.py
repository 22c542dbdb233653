"""Match files and archives that players send, and which player of each they are."""
