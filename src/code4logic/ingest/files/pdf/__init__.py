"""PDF files with a text layer, through pdfplumber."""
