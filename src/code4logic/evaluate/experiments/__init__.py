"""The experiments of the CODE4LOGIC paper, as several runs compared."""
