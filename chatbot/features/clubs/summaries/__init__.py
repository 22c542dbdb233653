"""What a club is told about its own play: a season's champions, and the weekly digest."""
