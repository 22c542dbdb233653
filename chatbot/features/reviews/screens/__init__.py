"""The screens of a review: its summary, and its decisions."""
