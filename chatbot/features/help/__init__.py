"""The way to a first game, the commands by topic, and the rules of each game."""
