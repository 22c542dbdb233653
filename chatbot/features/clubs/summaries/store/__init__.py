"""The queries for ended seasons, for digests, and for a week's figures."""
