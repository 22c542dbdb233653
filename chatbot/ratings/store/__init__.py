"""The queries for ratings."""
