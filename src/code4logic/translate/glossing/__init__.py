"""Translating into a given vocabulary.

A model is good at names made of a sentence's own words, and `T(x, y)` tells it nothing. So it
writes each symbol in the words of its gloss, as `Trust(x, y)`, and that is put back afterwards.
"""
