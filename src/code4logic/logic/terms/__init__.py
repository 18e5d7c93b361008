"""What terms mean beyond `+`, `-` and `*`: operations, units, durations, and counts."""
