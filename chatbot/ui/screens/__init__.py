"""Pure functions from stored state to screens."""
