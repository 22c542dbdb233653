"""Measurements. Run one with `python -m benchmarks.NAME`; docs/measurements.md has the figures."""
