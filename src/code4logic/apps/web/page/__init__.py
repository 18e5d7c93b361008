"""What only the workbench page asks of the server. It changes with the page, and is no API."""
