"""Hypothesis strategies for formulas, with names chosen to trouble every notation."""

from hypothesis import strategies as st

from code4logic.logic import formula as f

AWKWARD = [
    *"x y v u T F a P Dog notable all exists not and or True False true None in is lambda".split(),  # noqa: SIM905
    *["ForAll", "Predicate", "End", "Constant", "open", "formula", "formula1", "xP", "x'", "ﬁn"],
    *["new-york", "captain america", " pad ", "świątek", "2nd", "65", "3.5", "1983-01-01", "-4"],
    *["st.louis", "a_b", "_", "+", ">", "=", "$x", '"', '"a"', "o'neil", "a\\b", "a\nb", "{%}^~"],
]
names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=4)
variables = st.sampled_from(["x", "y", "z"]) | names
numbers = st.decimals(-1000, 1000, places=2).map(f.Number)

terms = st.recursive(
    variables.map(f.Variable) | variables.map(f.Constant) | numbers | st.dates().map(f.Date),
    lambda inner: (
        st.builds(f.Function, names, st.lists(inner, min_size=1, max_size=2).map(tuple))
        | st.builds(f.Arithmetic, st.sampled_from("+-*"), inner, inner)
    ),
    max_leaves=3,
)
formulas = st.recursive(
    st.builds(f.Atom, names, st.lists(terms, max_size=3).map(tuple))
    | st.builds(f.Comparison, st.sampled_from("=≠<≤>≥"), terms, terms)
    | st.builds(f.Truth, st.booleans()),
    lambda inner: st.one_of(
        st.builds(f.Not, inner),
        *(st.lists(inner, min_size=2, max_size=3).map(tuple).map(kind) for kind in (f.And, f.Or)),
        *(st.builds(kind, inner, inner) for kind in (f.Xor, f.Implies, f.Iff)),
        *(st.builds(kind, variables, inner) for kind in (f.ForAll, f.Exists)),
    ),
    max_leaves=6,
)
