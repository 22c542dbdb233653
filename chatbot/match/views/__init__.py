"""The screens that show a match: its offer, its board and its notices."""
