"""Reading a case and a question in English against a theory."""
