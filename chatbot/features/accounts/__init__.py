"""A player's settings, linking their accounts, and deleting their data."""
