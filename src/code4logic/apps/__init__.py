"""The ways in: thin layers over the public API."""
