"""What a page is sent: the match, its words, the legal steps and the list of matches."""
