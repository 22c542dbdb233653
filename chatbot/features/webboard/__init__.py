"""The web board: a page on which a player taps the checkers, and others can watch."""
