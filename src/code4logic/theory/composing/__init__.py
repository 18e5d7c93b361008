"""Formulas that are built in code, from parts that the model translates one by one."""
