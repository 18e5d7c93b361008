"""Classical logic, on Z3."""
