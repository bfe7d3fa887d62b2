"""Measurements of fairness and speed. Run them with `python -m benchmarks [NAME...]`."""
