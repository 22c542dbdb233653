"""One club in several servers and groups: `/admin club`."""
