"""One system over one data set, resumably."""
