"""A formula said in English."""
