"""Knockout and round-robin tournaments, whose rounds are paired and started automatically."""
