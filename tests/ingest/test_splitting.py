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
            "A member may borrow if: • the member has no fines; and • either: "
            "•• the member is an adult; or •• a parent has signed.",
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
            "Mail is sent to the U.K. Ada is a courier.",
            "Mail is sent to the U.K.|Ada is a courier.",
        ),
        ("It opens at 9 a.m. Guests must wait.", "It opens at 9 a.m.|Guests must wait."),
        ("Anyone in the U.S. Navy is paid.", "Anyone in the U.S. Navy is paid."),
        ("Tom joined the U.S. Army in May.", "Tom joined the U.S. Army in May."),
        ("Every clerk in Acctg. must wear a badge.", "Every clerk in Acctg. must wear a badge."),
        ("The Mktg. team leads.", "The Mktg. team leads."),
        ("Tom runs. he jumps.", "Tom runs.|he jumps."),
        (
            "Clinic rules\n\n- Gold members get tea\n- Nurses wear a badge\n- Ann is a doctor",
            "Gold members get tea|Nurses wear a badge|Ann is a doctor",
        ),
        (
            "Leave is granted as follows:\n- Managers get 30 days.\n- Interns get 10 days.",
            "Managers get 30 days.|Interns get 10 days.",
        ),
        ("Payment: each order needs a card.", "each order needs a card."),
        ("- _Response time._ Staff must reply.", "Staff must reply."),
        (
            "Use of these rooms is free:\n- Keys are due in May.",
            "Use of these rooms is free:|Keys are due in May.",
        ),
        ("Visitors: must sign in.", "Visitors: must sign in."),
        ("## When to apply\n\nApplicants apply in May.", "Applicants apply in May."),
        ("## Rules\n\n- Guests sign in.\n- Dogs are welcome.", "Guests sign in.|Dogs are welcome."),
        (
            "## If the alarm sounds\n\n- The lift stops.\n\n## Parking\n\nThe yard is free.",
            "If the alarm sounds: • The lift stops.|The yard is free.",
        ),
    ],
)
def test_sentences_stand_apart_from_each_other_and_from_their_titles(text, expected):
    assert said(text) == expected.split("|")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("You qualify if:\n- you are retired\n- you live here", 'read as "all"'),
        ("A customer qualifies if they are:\n- retired\n- a student", 'read as "any"'),
        ("Dependants include:\n- children\n- pets", "only examples"),
        ("## Grounds for dismissal\n\n- The clerk steals.\n- The clerk lies.", "guesswork"),
        ("# Bags.\n\n## Banned items\n\n- Knives\n- Fireworks\n\nEnd.\n", "guesswork"),
        ("# Badges\n\n## For contractors\n\nBadges are red.", "heading above"),
        ("# Badges\n\n## When the alarm sounds\n\nDoors open.", "heading above"),
    ],
)
def test_a_guess_is_a_warning(text, doubt):
    assert doubt in str(statements(text)[0].doubts[0])


@pytest.mark.parametrize(
    ("block", "kind"),
    [("```\nfee  =  0\ntax  =  1\n```", "code"), ("<div>Fees apply.</div>", "HTML")],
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


@pytest.mark.parametrize(
    "sentences",
    [
        ["会员可以借书。", "欠费者不能借书！", "他说“好。”就走了。"],
        ["Haustiere, z. B. Hunde, bleiben draußen.", "Katzen auch."],
        ["Gäste, d. h. alle anderen, zahlen.", "Kinder zahlen nicht."],
        ["Am 3. Mai ist das Büro geschlossen.", "Die Frist endet am 15. April."],
        ["Der Beitrag ist bis zum 1. Januar zu zahlen."],
        ["The limit is 3.", "Zorblax scored 12.", "May is 4.", "Bo is in group B.", "Al is not."],
    ],
)
def test_sentences_end_in_other_languages_too(sentences):
    joint = "" if "。" in sentences[0] else " "
    assert said(joint.join(sentences)) == sentences


def test_a_wide_question_mark_ends_a_question():
    assert split("会员可以借书吗？会员可以借书。")[0] == Skipped("会员可以借书吗？", 1, "question")


@pytest.mark.parametrize(
    ("info", "what"), [("table", "a table that"), ("text", "text that"), ("python", "code is")]
)
def test_a_fence_is_reported_as_what_it_holds(info, what):
    assert statements(f"```{info}\na b\n```")[0].error.startswith(what)


def test_padding_changes_no_table():
    tight = "|Tier|Fee|\n|-|-|\n|Gold|$1|\n|Gold|$2|"
    padded = "| Tier | Fee |\n| :--- | ---: |\n| Gold |  $1 |\n| Gold |  $2 |"
    (first,), (second,) = statements(tight), statements(padded)
    assert first.text == second.text == "| Tier | Fee | |---|---| | Gold | $1 | | Gold | $2 |"


@pytest.mark.parametrize("bullet", ["-", "*", "•"])
def test_a_letter_after_a_bullet_is_no_part_of_the_text(bullet):
    found = statements(f"1. Owls hoot.\n\n{bullet} (a) Dogs bark.\n{bullet} (b) Cats purr.")
    assert [(s.rule, s.text) for s in found[1:]] == [("1(a)", "Dogs bark."), ("1(b)", "Cats purr.")]


@pytest.mark.parametrize(
    ("first", "is_label"),
    [
        ("Late fees", True),
        ("Parking", True),
        ("No pets", False),
        ("Time flies", False),
        ("Birds fly", False),
    ],
)
def test_a_noun_phrase_with_a_full_stop_is_a_label_even_in_plain_type(first, is_label):
    label, rule = split(f"4.2 {first}. Members must pay.")
    assert (isinstance(label, Skipped), rule.text, rule.rule) == (
        is_label,
        "Members must pay.",
        "4.2",
    )


def test_a_title_may_be_a_question_with_no_mark():
    title, _ = split("Who can apply\n\nMembers can apply.")
    assert (type(title), title.text) == (Skipped, "Who can apply")
