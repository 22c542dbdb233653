"""Players, their accounts, chats and communities."""
