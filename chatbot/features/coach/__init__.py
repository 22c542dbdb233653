"""Hints, the analysis of a position, and puzzles."""
