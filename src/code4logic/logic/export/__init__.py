"""Formulas in the languages of other provers."""
