"""The one path by which a match changes, from its offer to its result."""
