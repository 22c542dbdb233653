"""The terminal, as one more platform."""
