"""Records of play: histories, exports, replays, profiles and leaderboards."""
