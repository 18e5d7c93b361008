"""The document's own numbers for its rules."""

import pytest

from code4logic.ingest.pieces import Passage
from code4logic.ingest.splitting import split
from code4logic.theory.file.values import read_rule_name

A, B, C = "Dogs bark.", "Cats purr.", "Owls hoot."


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"4. {A} {B}\n5. {C}", ["4", "4", "5"]),
        (f"3.2 {A}\n{B}\n\n{C}", ["3.2", "3.2", None]),
        (f"Rule 7: {A}\n\n§ 5 {B}\n\nREQ-12: {C}", ["7", "§ 5", "REQ-12"]),
        (f"**3.2** {A}\n\n- REQ-1: {B}", ["3.2", "REQ-1"]),
        ("3.2 Members must:\n(a) pay a fee;\n(b) sign in.\n3.3 " + A, ["3.2(a)", "3.2(b)", "3.3"]),
        (f"1. {A}\n   (a) {B}\n      (i) {C}\n   (b) {A}", ["1", "1(a)", "1(a)(i)", "1(b)"]),
        (f"h. {A}\n   i. {B}\n   ii. {C}\ni. {A}", ["h", "h(i)", "h(ii)", "i"]),
        (f"(h) {A}\n(i) {B}\n(i) {C}\n(ii) {A}", ["h", "i", "i(i)", "i(ii)"]),
        (f"1. {A}\n   1. {B}\n2. {C}", ["1", "1.1", "2"]),
        (f"## § 5 Pets\n\n{A}\n\n(1) {B}\n\n(2) {C}", ["§ 5", "§ 5(1)", "§ 5(2)"]),
        (f"## 3 Pets\n\n{A}", [None]),
        (f"# Pets\n1. {A}\n2. {B}\n# Birds\n1. {C}", ["Pets 1", "Pets 2", "Birds 1"]),
        (f"# 1. Pets\n1. {A}\n# 2. Birds\n1. {C}", ["1.1", "2.1"]),
        (f"1. {A}\n2. {B}\n\nThere is more to say.\n\n1. {C}", [None, "2", None, None]),
        (f"3(2) {A}\n\n3(3) {B}", ["3(2)", "3(3)"]),
        ("4. Fines fall due if:\n(a) it is late; or\n(b) it is lost.", ["4(a)", "4(b)"]),
        (f"1. {A} 2. {B}", [None, None]),
        (f"3.2 kg is heavy.\n\nNote: {A}", [None, None]),
    ],
)
def test_statements_have_the_documents_numbers(text, rules):
    assert [piece.rule for piece in split(text) if isinstance(piece, Passage)] == rules
    assert all(read_rule_name(rule) == rule for rule in filter(None, rules))
