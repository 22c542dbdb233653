"""What people say to the bot and what it shows them, for every platform at once."""
