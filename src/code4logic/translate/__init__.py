"""One sentence to one formula: demonstrations, prompts, checks and voting."""
