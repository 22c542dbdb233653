"""An event's messages: its sign-up card, standings, pairings and log."""
