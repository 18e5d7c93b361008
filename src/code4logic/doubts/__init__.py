"""Every doubt about a statement's formula, and the one place where each is put into words."""
