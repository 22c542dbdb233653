"""Text, screens, buttons and languages, for every platform at once."""
