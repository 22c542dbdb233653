"""One package for each thing that the bot can do. `enabled` lists them."""
