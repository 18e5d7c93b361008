"""From a file's text to its statements, headings and lists. No model is involved."""
