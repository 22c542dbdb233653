"""The study's page: stepping through a finished match on the web board, and trying other plays."""
