import pytest

from code4logic.errors import InputError
from code4logic.formats.vocabulary import entry_line, parse_vocabulary, read_vocabulary


def entry(line):
    (found,) = parse_vocabulary([(1, line)]).entries
    assert parse_vocabulary([(1, entry_line(found))]).entries == (found,)
    return found


@pytest.mark.parametrize(
    "line",
    [
        "L(x, y): x loves y",
        "L(x,y) : x loves y.",
        "Lxy: x loves y",
        "L x y = x loves y",
        "Lxy\tx loves y",
        "- L(x, y) – x loves y",
        "L(x,y): ______x loves ______y",
        "L: ____1 loves ____2",
        "Lxy: ____ loves ____",
        "L: ① loves ②",
    ],
)
def test_keys_as_textbooks_print_them(line):
    assert entry_line(entry(line)) == "L(x, y): x loves y"


@pytest.mark.parametrize(
    ("line", "kind", "arity"),
    [
        ("R: It is raining", "predicate", 0),
        ("Rain: It is raining", "predicate", 0),
        ("p: Ann sings", "predicate", 0),
        ("q: The dog barked", "predicate", 0),
        ("h: Hofthor", "constant", 0),
        ("H: Hofthor", "constant", 0),
        ("m: the old mill", "constant", 0),
        ("t: the twin towers", "constant", 0),
        ("w: War and Peace", "constant", 0),
        ("likes(x, y): x likes y", "predicate", 2),
        ("P(x, y): y is a parent of x", "predicate", 2),
        ("H(x): x's hat is red", "predicate", 1),
        ("f(x): x's father", "function", 1),
        ("f(x): the father of x", "function", 1),
        ("p: rain [true or false]", "predicate", 0),
        ('"C++": the language [thing]', "constant", 0),
    ],
)
def test_the_gloss_shows_the_kind(line, kind, arity):
    assert (entry(line).symbol.kind, entry(line).symbol.arity) == (kind, arity)


def test_units_values_and_sorts():
    assert entry("earnings(x): what x earns in a week [£]").unit == "GBP"
    assert entry("bags(x): the number of x's free bags [whole]").whole
    assert entry("born(x): the day of x's birth [date]").result == "date"
    assert entry("cabin(x): x's cabin [Basic Economy, first]").values == ("basicEconomy", "first")
    aged = entry("Aged(x, n: number): x is n years old [years]")
    assert (aged.symbol.kind, aged.sorts, aged.unit) == ("predicate", ("thing", "number"), "years")


def test_a_file_with_a_title_and_comments(tmp_path):
    text = "\ufeffSymbolization key:\r\n\r\n# week 3\r\nUD: people\r\nS(x): x is a spy\r\n"
    (tmp_path / "key.txt").write_bytes(text.encode())
    read = read_vocabulary(tmp_path / "key.txt")
    assert (read.domain, read.fixed, len(read.entries)) == ("people", True, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no symbols"),
        ("S(x): x is a spy\nspies are sly", "line 2: expected a symbol"),
        ("S(x): x is a spy\nS(y): y sings", r"line 2: S\(x\) has another meaning"),
        ("L(x, x): x loves x", "different variables"),
        ("w(x): x's weight [kgg]", "not a known unit"),
        ("L(x): ___ loves ___", "more blanks"),
        ("S(x): " + "very " * 500, "over 2,000 characters"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, text, cause):
    (tmp_path / "key.txt").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        read_vocabulary(tmp_path / "key.txt")


@pytest.mark.parametrize("end", [".", ";", "  # weighed in May", ". # roughly"])
def test_what_people_type_after_a_note_does_not_hide_it(end):
    assert entry(f"w(x): the weight of x [kg]{end}") == entry("w(x): the weight of x [kg]")


def test_a_note_inside_a_gloss_is_refused_and_other_signs_are_text():
    with pytest.raises(InputError, match=r"line 1: \[kg\] counts only at the end"):
        entry("w(x): the weight of x [kg] when packed")
    assert entry("R(x): x is [fairly] near room #3 \\# 4").gloss == "x is [fairly] near room #3 # 4"
    assert entry("w(x): the weight [kg] of x [number]").gloss == "the weight [kg] of x"


def test_a_key_with_nul_characters_is_refused(tmp_path):
    (tmp_path / "key.txt").write_text("w(x): the weight of x [kg]\0")
    with pytest.raises(InputError, match="NUL characters"):
        read_vocabulary(tmp_path / "key.txt")
