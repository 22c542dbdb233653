"""Reviews of matches that were played here, and of uploaded match files."""
