"""Everything that is kept. Queries are functions of a connection, grouped by subject."""
