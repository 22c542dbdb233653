"""What an event's director can do. Each act is announced, and kept in the event's log."""
