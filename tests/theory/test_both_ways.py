"""Where translating a whole document meets translating a sentence at a time."""

from code4logic import Settings
from code4logic.apps.web.page.texts import Text, read_text
from code4logic.theory.drafting import draft_problem
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps
from code4logic.theory.loading import load_document
from code4logic.theory.revising import load_revision
from code4logic.theory.updating import translate_to_theory
from tests.support.authors import PROGRAM, TEXT, Author
from tests.support.recorded import Recorded

TABLE = "| Tier | Fee |\n|---|---|\n| Gold | $0 |\n| Silver | $5 |\n"
NO_PROGRAM = "Sorry?"


def rules(document):
    return [(s.text, str(s.formula), s.links) for s in document.statements]


def drafted(folder):
    (folder / "p.md").write_text(TEXT, "utf-8")
    with Author(PROGRAM) as model:
        document = translate_to_theory(folder / "p.md", None, model.settings())
    assert sum(s.text.startswith("Students") for s in document.statements) == 2
    return loads(dumps(document))


def test_a_new_version_keeps_every_rule_of_a_sentence(tmp_path):
    old = drafted(tmp_path)
    assert rules(load_revision(TEXT, old, Settings(), Recorded({}))) == rules(old)


def test_the_workbench_keeps_every_rule_of_a_sentence(tmp_path):
    old = drafted(tmp_path)
    shown = read_text(Text(theory=dumps(old), text=TEXT, formulas=False), Settings())
    new = loads(shown["theory"])
    assert (rules(new), new.orphans) == (rules(old), ())


def test_with_no_program_a_table_is_still_read_in_code():
    with Author(NO_PROGRAM) as model:
        document = load_document(TABLE, model.settings())
    assert (model.count, rules(document)) == (1, rules(load_document(TABLE, Settings())))
    assert "tier(x): the tier of x [gold, silver]" in dumps(document)


def test_cells_keep_to_a_fixed_vocabulary_either_way(tmp_path):
    key = tmp_path / "key.txt"
    key.write_text("Gold(x): x is a gold member\ncost(x): what x pays [USD]\n", "utf-8")
    program = "rule(s1, Implies(Gold(x), cost(x) == '$0'))\nrule(s2, tier(x) == silver)"
    for reply, first in ((program, "∀x (Gold(x) → cost(x) = $0)"), (NO_PROGRAM, "None")):
        with Author(reply) as model:
            document = load_document(TABLE, model.settings(vocabulary=key, repairs=0, samples=0))
        assert [str(s.formula) for s in document.statements] == [first, "None"]


def test_with_no_program_a_claim_is_still_no_rule():
    replies = (NO_PROGRAM, "formula = Dog(rex)", "formula = MustPay(you)")
    with Author(*replies) as model:
        _, (claim,) = draft_problem("Rex is a dog.", ["You must pay."], model.settings())
    assert str(claim.formula) == "MustPay(you)"
