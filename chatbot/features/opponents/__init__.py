"""Finding somebody to play: challenges, rematches, invitations and the queue."""
