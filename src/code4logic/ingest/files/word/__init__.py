"""Word files (.docx), through python-docx."""
