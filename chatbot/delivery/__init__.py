"""Getting screens into chats, as fast as each platform allows and no faster."""
