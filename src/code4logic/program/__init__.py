"""Formulas as Python programs and back. Programs are read, never executed."""
