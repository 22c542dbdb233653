"""What engines say, and the grades that follow from it. Pure: no engine runs here."""
