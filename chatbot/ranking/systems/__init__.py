"""The ways of running a tournament. Each is an object that pairs rounds and ranks entrants."""
