"""The queries for reviews, their decisions, and uploaded files."""
