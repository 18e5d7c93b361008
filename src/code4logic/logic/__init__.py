"""Formula trees, and the notations they are read from and written in. No model, no solver."""
