"""Plays, positions and matches as players write them."""
