"""Opponents and analysis. The bot uses `engines` and `pool`; the rest runs in worker processes."""
