"""Formulas as text: the parser of every notation, and the printers."""
