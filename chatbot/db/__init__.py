"""Opening, locking, upgrading and copying the database, in SQLite or PostgreSQL."""
