"""Turning a name in any script into glyphs that the bundled fonts have."""
