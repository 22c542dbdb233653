"""The queries for daily puzzles: where they are posted, the puzzles, and the answers."""
