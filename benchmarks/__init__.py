"""A package, so that `python -m benchmarks.NAME` finds it before the one that pysbd installs."""
