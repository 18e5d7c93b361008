"""Putting questions to a policy: `ask`, and `test` and `diff`, which are built on it."""
