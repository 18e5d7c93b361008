"""Users' files and published datasets in, rows out, and back. No model and no solver."""
