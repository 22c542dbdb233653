"""`/puzzle`: a player's own errors and generated positions, repeated at growing intervals."""
