"""Simulated students, written from the printed papers alone: one for every hand exercise."""
