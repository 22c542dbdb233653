"""Types for engine results, and the grading of decisions and matches. No engine runs here."""
