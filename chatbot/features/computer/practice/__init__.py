"""Practice against the computer: the tutor, taking back, and matches from a position."""
