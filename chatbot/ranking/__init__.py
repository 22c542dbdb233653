"""Ratings, pairings and tallies, as pure arithmetic."""
