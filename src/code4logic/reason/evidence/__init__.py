"""Verdicts and what backs them. It is checked and shown with no solver."""
