"""The queries for players, chats and communities."""
