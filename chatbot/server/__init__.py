"""The HTTP server: listening, health, metrics, the analysis API, and who may use them."""
