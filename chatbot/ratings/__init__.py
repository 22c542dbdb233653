"""The rating pools, and the ledger behind every rating."""
