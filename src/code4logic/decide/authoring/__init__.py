"""Writing a theory with a large model: by tests, by samples, by correction, or as an assistant."""
