"""HTML pages, through Beautiful Soup."""
