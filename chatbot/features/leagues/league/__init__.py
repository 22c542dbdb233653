"""A league: divisions whose players meet once each before a deadline."""
