from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from code4logic.ingest.files import extract
from code4logic.ingest.files.html.reading import blocks_of
from code4logic.ingest.files.writing import markdown_lines


def read(html):
    return [text for _, text in markdown_lines(blocks_of(html)) if text]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>Fees <a href='#fees'>¶</a></h2><p>One<p>Two", ["## Fees", "One", "Two"]),
        ("<ol start=4><li>w<li value=9>x<li>y</ol>", ["4. w", "9. x", "10. y"]),
        ("<ol reversed><li>x<li>y</ol>", ["2. x", "1. y"]),
        ("<ol style='list-style: lower-roman' start=4><li>x</ol>", ["iv. x"]),
        ("<ol><li><p>x<ol type=a><li>y</ol><p>z</ol>", ["1. x", "   a. y", "   z"]),
        ("<ul><li>x</li><ul><li>y</ul></ul>", ["- x", "  - y"]),
        ("<p>Pay if:<br>(a) late<br>(b) rude", ["Pay if:", "(a) late", "(b) rude"]),
        (
            "<dl><dt>Member<dd>One who pays.<dt>Guest</dl>",
            ["**Member**", "One who pays.", "**Guest**"],
        ),
        ("<p><b>Late </b><b>fee: </b>It is <b>$5</b>.", ["**Late fee:** It is $5."]),
        ("<p>Pay <del>5</del><ins>6</ins> now.<!-- 7 -->", ["Pay 6 now."]),
        ("<nav>a</nav><script>b</script><p hidden>c<p style='display: none'>d<p>e", ["e"]),
        ("<header>Shop</header><main>Pay.</main><footer>Jobs</footer>", ["Pay."]),
        (
            "<style>.c1{text-decoration:line-through} @media print{.c2{display:none}}</style>"
            "<p class=c2>Pay <span class=c1>5</span> 6.",
            ["Pay 6."],
        ),
        ("<p>$50<sup><a href='#n'>1</a></sup> a m<sup>2</sup>", ["$50 a m²"]),
        ("<pre>a\n```\nb</pre>", ["````code", "a", "```", "b", "````"]),
        ("<table><tr><td><p>One<p>Two<tr><td>Three</table>", ["One", "Two", "Three"]),
        (
            "<table><tr><td>3.1<td>Pay if:<tr><td>(a)<td>late</table>",
            ["- 3.1 Pay if:", "  (a) late"],
        ),
        (
            "<table><caption>Fees</caption><tr><th rowspan=2>Bag<th colspan=2>Cabin"
            "<tr><th>Basic<th>Plus<tr><td>First<td colspan=2>a|b<tr><td>Second<td><td>$5"
            "<tr><td colspan=9>Tax is extra.</table>",
            [
                "Fees",
                "| Bag | Cabin Basic | Cabin Plus |",
                "| --- | --- | --- |",
                r"| First | a\|b | a\|b |",
                "| Second |  | $5 |",
                "Tax is extra.",
            ],
        ),
        (
            "<table><tr><th>Bag<th>Fee<tr><td>First<td><table><tr><td>a<td>b<tr><td>c<td>d"
            "</table></table>",
            ["```table", "Bag | Fee", "First | a | b; c | d;", "```"],
        ),
        (
            "<table><tr><th>Bag<th>Fee<tr><td colspan=2>Abroad<tr><td>First<td>$9</table>",
            ["```table", "Bag | Fee", "Abroad", "First | $9", "```"],
        ),
    ],
)
def test_a_page_is_read_as_it_is_seen(html, expected):
    assert read(html) == expected


def test_end_tags_that_are_left_out_do_not_nest():
    assert read("<p>Pay." * 300 + "<ul>" + "<li>now" * 300) == ["Pay."] * 300 + ["- now"] * 300


def test_each_sentence_keeps_its_source_line(tmp_path):
    path = tmp_path / "a.html"
    path.write_text("<h1>Fees</h1>\n<!--\n-->\n<p>Members\npay.\nGuests pay too.")
    found = extract(path)
    places = dict(zip(found.markdown.split("\n"), found.lines, strict=True))
    assert [places[text] for text in ("# Fees", "Members pay.", "Guests pay too.")] == [1, 4, 6]
    assert found.pages == ()


@pytest.mark.parametrize(
    ("head", "saved", "named"),
    [
        ("<meta charset=iso-8859-1>", "cp1252", "utf-8"),
        ("<meta charset=windows-1252>", "utf-8", "utf-8"),
        ("<meta charset=none>", "utf-8-sig", "utf-8"),
        ("", "utf-16", "utf-16"),
    ],
)
def test_encodings(tmp_path, head, saved, named):
    (tmp_path / "a.htm").write_text(f"{head}<p>A café costs €5.", saved)
    assert extract(tmp_path / "a.htm", named).markdown == "A café costs €5."


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab1. *_`[]()<>&#;|~\\!=+:-", min_size=1), st.sampled_from(["p", "b", "h2"]))
def test_text_is_never_taken_for_markup(text, tag):
    text = " ".join(text.split())
    lines = read(f"<{tag}>{escape(text)}</{tag}>")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse("\n".join(lines))
    inline = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in inline} <= {"text", "strong_open", "strong_close"}
    seen = "".join(part.content for part in inline)
    if any(token.type == "list_item_open" for token in tokens):  # a typed bullet or number
        assert text.endswith(seen.partition(" ")[2]) and seen
    else:
        assert seen == text
