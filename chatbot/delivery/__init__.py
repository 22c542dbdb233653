"""Sending screens to chats, within each platform's rate limits."""
