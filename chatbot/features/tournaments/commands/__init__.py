"""`/tournament`, and the subcommands that `/league` and `/ladder` share with it."""
