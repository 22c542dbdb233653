"""Ratings, as pure arithmetic."""
