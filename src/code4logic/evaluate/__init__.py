"""Metrics, runs over labelled data, and the experiments of the CODE4LOGIC paper."""
