"""Sentences, their vocabulary, the theory file, and proving and checking a text."""
