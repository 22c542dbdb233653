"""The queries for exports and imports."""
