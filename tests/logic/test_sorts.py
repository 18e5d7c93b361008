import random

from code4logic.logic.sorts import Sorts
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import signature

FORMULAS = [
    *("age(bo) > 3", "age(bo) = n", "Aged(bo, n)", "Aged(al, 4)", "n < m", "m = k", "Old(k)"),
    *("born(bo) = 2020-01-01", "born(al) < d", "d = e", "e > 2020-01-01T10:00", "d + 3 = later"),
    *("∀x ∀y (Aged(x, y) → Old(x))", "∀x (age(x) < size(x))", "boss(bo) = al", "∃y Aged(cy, y)"),
]


def test_sorts_that_build_on_others_are_those_of_all_the_formulas_at_once():
    chance, compared = random.Random(0), 0
    pool = list(map(parse, FORMULAS))
    for _ in range(600):
        formulas = chance.sample(pool, 6)
        whole = Sorts(formulas)
        stepwise = Sorts(formulas[5:], Sorts(formulas[4:5], Sorts(formulas[:4])))
        if not whole.clashes:
            compared += 1
            for symbol in signature(*formulas):
                assert stepwise.result(symbol) == whole.result(symbol)
                assert stepwise.arguments(symbol) == whole.arguments(symbol)
            assert [*map(stepwise.binders, formulas)] == [*map(whole.binders, formulas)]
    assert compared > 400
