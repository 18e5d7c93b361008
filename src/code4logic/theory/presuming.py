"""`min(price(x), cap(x))` as the lesser amount, though nothing shows that those are amounts.

For `prove` it stays a function of the user's own, as it always was. A policy is asked about cases
that give those amounts only later.
"""

from dataclasses import replace

from code4logic.logic import formula as f
from code4logic.logic.terms.operations import may_be_operation
from code4logic.logic.walk import children, rewrite, symbol_of, walk
from code4logic.theory.document import Document, Statement


def with_presumed_operations(document: Document) -> Document:
    """Unless the vocabulary lists the function, or it is somewhere applied to a thing."""
    statements = (*document.statements, *document.added)
    nodes = [node for s in statements if s.formula is not None for node in walk(s.formula)]
    calls = [node for node in nodes if may_be_operation(node)]
    if not calls:
        return document
    entries = document.chosen_vocabulary.entries
    own = {entry.symbol for entry in entries}
    things = {entry.symbol for entry in entries if entry.values and entry.result == "thing"}
    for node in nodes:
        if symbol_of(node) and not may_be_operation(node):
            things.update(filter(None, map(symbol_of, children(node))))
    for call in calls:
        if any(isinstance(a, f.Variable) or symbol_of(a) in things for a in children(call)):
            own.update(filter(None, [symbol_of(call)]))

    def presume(node: f.Node) -> f.Node:
        if isinstance(node, f.Function) and may_be_operation(node) and symbol_of(node) not in own:
            return f.Operation(node.name, node.arguments)  # type: ignore[arg-type]
        return node

    def presumed(statement: Statement) -> Statement:
        formula = statement.formula
        return replace(statement, formula=rewrite(formula, presume)) if formula else statement

    return replace(
        document,
        statements=tuple(map(presumed, document.statements)),
        added=tuple(map(presumed, document.added)),
    )
