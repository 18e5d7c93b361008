"""A bracket that a model could not open in time, since it writes from left to right."""

import ast


def with_choices_bracketed(program: str) -> str:
    """For a model that was taught to bracket every mix of `and` and `or`.

    >>> with_choices_bracketed("f = Implies(A and B or C or D, (A and B) or C)")
    'f = Implies(A and (B or C or D), (A and B) or C)'
    """
    try:
        tree = ast.parse(program, mode="exec")
    except (SyntaxError, ValueError, RecursionError):
        return program
    line, marks = program.encode(), []
    for node in ast.walk(tree) if "\n" not in program else ():
        match node:
            case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [*_, before, _]) as first, *_]) if (
                first.col_offset == node.col_offset
            ):
                start = line.index(b"and ", before.end_col_offset) + len(b"and ")
                marks += [(start, b"("), (node.end_col_offset or len(line), b")")]
    for place, mark in sorted(marks, reverse=True):
        line = line[:place] + mark + line[place:]
    return line.decode()
