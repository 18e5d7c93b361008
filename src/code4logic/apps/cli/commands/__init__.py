"""One module for each command, named after it, with a function `command`.

All are imported at every start, so each imports its heavy parts inside the function.
One that parses its arguments in its own way names a `TyperCommand` subclass as `CLASS`.
"""
