"""The queries for matches, their events, boards and notices."""
