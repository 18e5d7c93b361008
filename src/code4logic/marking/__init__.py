"""Answers against a key: how two formulas relate, and the mistake that explains it."""
