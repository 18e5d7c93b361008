"""The three logics, evidence and comparison: formulas in, verdicts out."""
