"""Results of matches that were played over the board, and the guests that they name."""
