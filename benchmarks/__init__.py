"""Measurements of fairness and speed. Run one with `python -m benchmarks.NAME`."""
