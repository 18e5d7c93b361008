"""The `.fol` file: a theory as plain text that its user can correct."""
