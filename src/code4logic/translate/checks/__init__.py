"""Checks of a formula against its sentence. They find likely faults, and prove nothing."""
