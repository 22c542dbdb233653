"""`/progress`: how a player is improving, and what to work on next."""
