"""What is kept of play: histories, exports, replays, profiles and leaderboards."""
