"""The load on PostgreSQL."""
