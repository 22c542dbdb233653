"""The HTTP server: health, metrics and the analysis API."""
