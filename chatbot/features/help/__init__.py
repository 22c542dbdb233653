"""The list of commands, and the rules of each game."""
