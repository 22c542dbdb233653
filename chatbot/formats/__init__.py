"""Reading and writing plays, position IDs and match files."""
