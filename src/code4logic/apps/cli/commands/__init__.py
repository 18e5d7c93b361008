"""One module for each command, named after it, with a function `command`.

All are imported at every start, so each imports its heavy parts inside the function.
"""
