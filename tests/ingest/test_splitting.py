from textwrap import dedent, fill

import pytest

from code4logic.errors import InputError
from code4logic.ingest.pieces import MAX_CHARACTERS, MAX_STATEMENTS, Passage, Skipped
from code4logic.ingest.splitting import split


def statements(text, markdown=True):
    return [p for p in split(dedent(text), markdown=markdown) if isinstance(p, Passage)]


def said(text, markdown=True):
    """The sentences, all of which must be free of doubt."""
    found = statements(text, markdown)
    assert not [s for s in found if s.doubts or s.error]
    return [s.text for s in found]


def test_markdown_keeps_its_lines_and_loses_its_markup():
    text = """\
        ---
        title: Rules
        ---
        Site rules
        ==========

        ## 1. Access

        **Visitors** must wear a [badge](badge.md). Dr. Osei
        approves `guest` passes.[^1] <!-- ask legal -->

        > **Note:** ~~Parking is free.~~ Parking costs $2.50.

        - **Laptops**: Laptops must be locked.
        - **Phones.** Phones must be silent.
        - [x] Doors are shut.

        Can I smoke?
        """
    pieces = split(dedent(text), markdown=True)
    assert [(p.line, p.text, getattr(p, "reason", None)) for p in pieces] == [
        (4, "Site rules", "heading"),
        (7, "Access", "heading"),
        (9, "Visitors must wear a badge.", None),
        (9, "Dr. Osei approves guest passes.", None),
        (12, "Parking costs $2.50.", None),
        (14, "Laptops", "heading"),
        (14, "Laptops must be locked.", None),
        (15, "Phones", "heading"),
        (15, "Phones must be silent.", None),
        (16, "Doors are shut.", None),
        (18, "Can I smoke?", "question"),
    ]


def test_a_numbered_policy_in_plain_text():
    text = """\
        LIBRARY RULES

        1. Loans
        1.1 Members under 16 need the consent of a
            parent.
        1.2 A member may borrow if:
            (a) the member has no fines; and
            (b) either:
                (i) the member is an adult; or
                (ii) a parent has signed.
        1.3 Atlases are not lent, except to the
            University of Leeds.

        REQ-7: The desk is shut on Mon. and Tue. The U.S. desk is open.
        """
    assert [(s.line, s.text) for s in statements(text, markdown=False)] == [
        (4, "Members under 16 need the consent of a parent."),
        (
            6,
            "A member may borrow if the member has no fines, "
            "and either the member is an adult or a parent has signed.",
        ),
        (11, "Atlases are not lent, except to the University of Leeds."),
        (14, "The desk is shut on Mon. and Tue."),
        (14, "The U.S. desk is open."),
    ]


PROSE = [
    "Every tenant of Harbour House must pay the rent to Mrs. Okafor by the fifth day.",
    "A tenant who pays 2.5 weeks late gets a letter, e.g. a reminder.",
    "Pets are allowed in Block B.",
    "No tenant may sublet a flat in New York or Los Angeles without written consent.",
]


@pytest.mark.parametrize("width", range(30, 100, 3))
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_hard_wrapping_changes_no_sentence(width, end):
    assert said(fill(" ".join(PROSE), width).replace("\n", end), markdown=False) == PROSE


@pytest.mark.parametrize(
    "lines", [["All men are mortal", "Socrates is a man"], ["all men are mortal", "plato is a man"]]
)
def test_lines_without_full_stops_are_statements(lines):
    assert said("\n".join(lines), markdown=False) == lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A loan is refused if any of the following is true:\n\n- It is late.\n- It is large.",
            "A loan is refused if it is late.|A loan is refused if it is large.",
        ),
        (
            "A loan is made if all of the following apply:\n1. It is small.\n2. It is secured.",
            "A loan is made if it is small and it is secured.",
        ),
        (
            "A claim fails unless all of these hold:\n- It is signed.\n- It is dated.",
            "A claim fails unless it is signed and it is dated.",
        ),
        (
            "A loan is made only if:\n(1) it is small; and\n(2) it is secured.",
            "A loan is made only if it is small.|A loan is made only if it is secured.",
        ),
        (
            "A user is an admin if and only if any of these hold:\n- It is root.\n- It is listed.",
            "A user is an admin if and only if it is root or it is listed.",
        ),
        (
            "A car passes if none of the following is true:\n- It leaks.\n- It smokes.",
            "A car passes unless it leaks or it smokes.",
        ),
        (
            "Staff may leave if any of the following is true:\n- it is late; or\n"
            "- all of the following apply:\n  - it is quiet\n  - it is dark",
            "Staff may leave if it is late.|Staff may leave if it is quiet and it is dark.",
        ),
        (
            "Staff must not:\n• smoke\n• share keys\nGuests must:\n• sign in\nNobody runs.",
            "Staff must not smoke.|Staff must not share keys.|Guests must sign in.|Nobody runs.",
        ),
        (
            "Any clerk who:\n    (a) steals; or\n    (b) lies,\nshall be dismissed.",
            "Any clerk who steals shall be dismissed.|Any clerk who lies shall be dismissed.",
        ),
        (
            "No guest shall:\n  (a) cook; or\n  (b) smoke,\nwithout a permit.",
            "No guest shall cook, without a permit.|No guest shall smoke, without a permit.",
        ),
        (
            "If any of the following occurs:\n- it floods\n- it burns\nthen staff must leave.",
            "If it floods, then staff must leave.|If it burns, then staff must leave.",
        ),
        (
            "If all of the following are true:\n\n- It is dark.\n- It is wet.\n\nThe gate is shut.",
            "If it is dark and it is wet, the gate is shut.",
        ),
        (
            "Entry is denied in any of these cases:\n\nThe pass is old.\n\nThe pass is lost.",
            "Entry is denied if the pass is old.|Entry is denied if the pass is lost.",
        ),
        (
            "If you are a student:\n- You get a discount.\n- You can borrow books.",
            "If you are a student, you get a discount.|If you are a student, you can borrow books.",
        ),
        (
            "Leave is granted as follows:\n- Managers get 30 days.\n- Interns get 10 days.",
            "Managers get 30 days.|Interns get 10 days.",
        ),
        (
            "## If the alarm sounds\n\n- The lift stops.\n\n### Doors\n\nThe doors open.\n\n"
            "## Parking\n\nThe yard is free.",
            "If the alarm sounds, the lift stops.|If the alarm sounds, the doors open."
            "|The yard is free.",
        ),
        ("## When to apply\n\nApplicants apply in May.", "Applicants apply in May."),
        ("## Rules\n\n- Guests sign in.\n- Dogs are welcome.", "Guests sign in.|Dogs are welcome."),
    ],
)
def test_a_list_is_read_with_its_lead_in(text, expected):
    assert said(text) == expected.split("|")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("A customer qualifies if they are:\n- retired\n- a student", 'read as "all"'),
        ("It passes if two of the following hold:\n- It is a.\n- It is b.\n- It is c.", "counts"),
        ("## Grounds for dismissal\n\n- The clerk steals.\n- The clerk lies.", "guesswork"),
        ("# Bags.\n\n## Banned items\n\n- Knives\n- Fireworks\n\nEnd.\n", "guesswork"),
        ("# Badges\n\n## For contractors\n\nBadges are red.", "heading above"),
    ],
)
def test_a_guess_is_a_warning(text, doubt):
    assert doubt in str(statements(text)[0].doubts[0])


@pytest.mark.parametrize(
    ("block", "kind"),
    [
        ("| Tier | Fee |\n|---|---|\n| Gold | $0 |", "a table"),
        ("Tier     Fee\nGold     0\nSilver   5", "a table"),
        ("Tier\tFee\nGold\t0", "a table"),
        ("```\nfee = 0\n```", "code"),
        ("<div>Fees apply.</div>", "HTML"),
    ],
)
def test_what_is_not_prose_is_reported(block, kind):
    first, unread, last = statements(f"Fees vary.\n\n{block}\n\nFees are due.")
    assert (first.error, last.error, unread.line) == (None, None, 3)
    assert unread.error.startswith(f"{kind} is not translated")


def test_a_value_after_a_label_is_no_heading():
    assert not any(isinstance(p, Skipped) for p in split("Bags are weighed.\n\nMax Weight: 23 KG"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" * (MAX_CHARACTERS + 1), "characters"),
        ("It rains. " * (MAX_STATEMENTS + 1), "statements"),
        ("".join(f"{'  ' * n}- item\n" for n in range(30)), "line 13: lists nest"),
    ],
    ids=["long", "many", "deep"],
)
def test_limits(text, message):
    with pytest.raises(InputError, match=message):
        split(text)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u200b ", "\x1b[0m "])
def test_the_spaces_of_pasted_text_hide_no_list(space):
    text = "# Refunds\nTom is refunded if any of these hold:\n- It is late.\n- It is lost."
    assert split(text.replace(" ", space)) == split(text)
