"""Text in, text out: the embedded engine, endpoints, and the cache of calls. No logic."""
