"""What moderators can do in their community, and the operator to the installation's ratings."""
