import itertools
import random
from collections import Counter

import pytest

from code4logic.errors import InputError
from code4logic.evaluate.metrics.equivalence import decide, pair_names
from code4logic.evaluate.metrics.le import MAX_ATOMS, logical_equivalence
from code4logic.evaluate.metrics.uncertainty import interval, paired_test
from code4logic.evaluate.runs.sampling import draw
from code4logic.logic.syntax.parser import parse

OPERATORS = {"∧": "and", "∨": "or", "⊕": "!=", "↔": "==", "→": "<="}


def le(reference, prediction):
    return logical_equivalence(parse(reference), parse(prediction))


@pytest.mark.parametrize(
    ("reference", "prediction", "expected"),
    [
        ("∀x (Cat(x) → Pet(x))", "∀x (Pet(x) → Cat(x))", 1),
        ("∀x (Cat(x) → Pet(x))", "∃x (Rock(x) → Hard(x))", 1),
        ("Cat(a) ∧ Pet(a)", "Cat(a)", 0.75),
        ("Cat(a)", "¬Cat(a)", 0),
        ("Cat(a) ∧ ¬Cat(b)", "Cat(a) ∧ ¬Cat(a)", 0.75),
        ("a = b ∨ a ≠ b", "True", 1),
    ],
)
def test_le_ignores_names_and_quantifiers(reference, prediction, expected):
    assert le(reference, prediction) == expected


def random_formula(source, atoms):
    """As text, and as Python over the list `v`."""
    if len(atoms) == 1:
        negated = source.random() < 0.3
        return f"{'¬' * negated}P{atoms[0]}(a)", f"({'not ' * negated}v[{atoms[0]}])"
    cut, sign = source.randrange(1, len(atoms)), source.choice(list(OPERATORS))
    (a, x), (b, y) = random_formula(source, atoms[:cut]), random_formula(source, atoms[cut:])
    return f"({a} {sign} {b})", f"({x} {OPERATORS[sign]} {y})"


@pytest.mark.parametrize("seed", range(25))
def test_le_equals_a_row_by_row_count_over_all_pairings(seed):
    source = random.Random(seed)
    sizes = source.randint(1, 5), source.randint(1, 5)
    pair = [random_formula(source, [*range(size), 0]) for size in sizes]
    first, second = (eval(f"lambda v: {code}") for _, code in pair)
    rows = list(itertools.product([False, True], repeat=max(sizes)))
    best = max(
        sum(first(row) == second([row[i] for i in order]) for row in rows)
        for order in itertools.permutations(range(max(sizes)))
    )
    assert le(pair[0][0], pair[1][0]) == best / len(rows)


def test_le_pairs_many_atoms_by_spelling_and_tries_only_the_first_thousand():
    names = "Ash Birch Cedar Elm Fir Hazel Larch Maple Oak Willow".split()  # noqa: SIM905
    reference = f"{names[0]} → {' ∧ '.join(names[1:])}"
    assert le(reference, f"{' ∧ '.join(f'{n}s' for n in names[:0:-1])} ∨ ¬Ashs") == 1
    # The match needs another partner for the first atom, which comes after 9! pairings.
    assert le(reference, f"Willow → {' ∧ '.join(names[:-1])}") == 1 - 512 / 1024


def test_le_has_a_limit_on_atoms():
    atoms = [f"P{i}(a)" for i in range(MAX_ATOMS + 1)]
    assert le(" ∧ ".join(atoms[1:]), " ∧ ".join(atoms[:0:-1])) == 1
    with pytest.raises(InputError, match="up to 20"):
        le(" ∧ ".join(atoms), " ∨ ".join(atoms))


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("∀x (Child(x) → ¬Vote(x))", "¬∃y (Children(y) ∧ Votes(y))", True),
        ("LiveIn(ann, newYork)", "lives_in(Ann, new_york)", True),
        ("ConvictedCriminal(bo)", "Convictedcriminal(BO)", True),
        ("∀x (Cat(x) → Pet(x))", "∀x (Pet(x) → Cat(x))", False),
        ("Love(ann, bo)", "Love(bo, ann)", False),
        ("Patient(ann)", "Impatient(ann)", False),
        ("Employer(ann)", "Employee(ann)", False),
        ("OlderThan18(ann)", "OlderThan21(ann)", False),
        ("In(ann, room1_12)", "In(ann, room11_2)", False),
        ('Know(ann, "c++")', 'Know(ann, "c#")', False),
        ("∀x Cat(x)", "∃x Cat(x)", False),
        ("due(a) = 2030", "due(a) = 2030-01-01", False),
    ],
)
def test_names_pair_by_lemma_only(a, b, same):
    assert decide(*pair_names(parse(a), parse(b))) is same


def test_the_interval_of_independent_items_is_wilsons():
    assert interval([(i, i < 300) for i in range(1000)]) == pytest.approx(
        (0.2724, 0.3291), abs=2e-4
    )
    assert interval([(i, 1) for i in range(1000)]) == pytest.approx((0.9962, 1), abs=1e-4)
    assert interval([("one story", 1), ("one story", 0)]) is None


def test_copies_within_a_story_do_not_narrow_the_interval():
    once = [(story, story % 2) for story in range(20)]
    assert interval(once * 10) == pytest.approx(interval(once))


def test_the_paired_test_is_the_sign_test_for_equal_differences():
    assert paired_test([(i, 1 if i else -1) for i in range(10)]) == 22 / 1024
    assert paired_test([(i, 1 if i < 20 else -1) for i in range(30)]) == pytest.approx(
        0.099, abs=0.01
    )
    assert paired_test([(i, 0) for i in range(30)]) == 1


def test_a_sample_has_its_size_by_capped_stories_and_extends():
    stories = [position // 20 for position in range(200)]
    sample = draw(stories, 45, 10, seed=3)
    assert sorted(Counter(stories[p] for p in sample).values()) == [5, 10, 10, 10, 10]
    larger = draw(stories, 150, 10, seed=3)
    assert larger[:45] == sample
    assert len(set(larger)) == 150
    assert draw(stories, 45, 10, seed=4) != sample
    assert sorted(draw(stories, 999, 10, seed=3)) == list(range(200))
