"""The `console` and `pycon` blocks of the manual are run, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *ROOT.glob("examples/**/README.md"),
]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages(language=None):
    chosen = [page for page in PAGES if language is None or blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


def shows(shown, printed):
    """`...` may stand for a part of the output, but not for all of it."""
    if not re.search(r"\w", shown):
        return shown.split() == printed.split()
    return doctest.OutputChecker().check_output(shown, printed, LOOSE)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("examples", "benchmarks", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.py*"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "120")


@pytest.mark.model
@pages("console")
def test_commands_print_what_the_page_shows(page, folder):
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, shown = re.match(r"((?:.*\\\n)*.*)\n((?s:.*))", step).groups()
        done = subprocess.run(
            ["bash", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            timeout=600,
        )
        assert "Traceback" not in done.stdout
        assert done.returncode in (0, 1) or "error" in shown, f"{command}\n{done.stdout}"
        assert shows(shown, done.stdout), f"{command}\n{done.stdout}"


@pytest.mark.parametrize(
    ("shown", "printed", "same"),
    [
        ("", "", True),
        ("entailed\n...\n", "entailed\n  by line 2\n", True),
        ("", "entailed\n", False),
        ("...\n", "entailed\n", False),
        ("neutral\n...\n", "entailed\n", False),
    ],
)
def test_a_block_must_show_what_is_printed(shown, printed, same):
    assert shows(shown, printed) is same


@pytest.mark.model
@pages("pycon")
def test_python_gives_what_the_page_shows(page, folder):
    source = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSE).run(test).failed == 0


@pages()
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
