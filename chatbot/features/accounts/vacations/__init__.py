"""`/vacation`, which holds a player's slow clocks while they are away."""
