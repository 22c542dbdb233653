"""Ratings, tournament pairings and player statistics, as pure functions."""
