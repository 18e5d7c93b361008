"""The closed-world and forward logics, on clingo."""
