"""The queries for events, their entrants, their pairings and their logs."""
