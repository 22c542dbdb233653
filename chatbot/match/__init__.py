"""Everything that changes, stores or shows a match, from its offer to its result."""
