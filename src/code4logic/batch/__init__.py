"""Runs over whole files: in order, resumable, and on Ray."""
