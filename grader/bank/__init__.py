"""Exercises in YAML, and the drawing of fair variants from them."""
