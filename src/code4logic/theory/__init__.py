"""A translated document as a value: its file, its merges, units and axioms, and updating it."""
