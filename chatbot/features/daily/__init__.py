"""A community's daily puzzle, and its scores."""
