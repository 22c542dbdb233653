"""The queries for puzzles, and the stored form of an engine's analysis."""
