"""Clocks, outages, and everything else that happens because time has passed."""
