"""Tools for a community's moderators, and the operator's tools for the global ratings."""
