"""Questions put to a theory: `prove` and `check`."""
