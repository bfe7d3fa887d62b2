"""Formulas and typed proofs: read, evaluated on trial designs, justified, and given credit."""
