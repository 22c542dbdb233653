"""Tournaments, and what every event has: sign-up, a schedule, a director, a log and an export."""
