"""Playing a match: the turn's commands, answering an offer, resigning, and finding the board."""
