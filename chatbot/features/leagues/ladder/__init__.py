"""A ladder: a standing order of players, who climb it by challenging those above them."""
