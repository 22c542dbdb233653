"""Knockout and round-robin tournaments, which run themselves."""
