"""Expressions in declared symbols, which the formula and derivation kinds share."""
