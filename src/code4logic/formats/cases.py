"""Labelled questions about cases, each with the policy that it is put to."""

from dataclasses import dataclass
from pathlib import Path

from code4logic.formats.records import Record, read_records

_COLUMNS = ("policy", "case", "question", "answer")


@dataclass(frozen=True, slots=True)
class DatasetCase:
    policy: str | Path
    """The text itself, or its file."""
    case: str
    question: str
    expected: str
    """As in a row for `test`: a word, or else the value."""
    style: str | None = None

    @property
    def group(self) -> str:
        return str(self.policy)


def read_labelled_cases(path: Path, encoding: str, *, named: bool) -> list[DatasetCase]:
    """If `named`, each row's `policy` names a file in the folder of `path`."""
    rows = list(read_records(path, encoding, _COLUMNS))
    if not any(row.has("case") for row in rows):
        raise rows[0].missing("case")
    return [
        DatasetCase(
            _file(row, path.parent) if named else _lines(row, "policy"),
            _lines(row, "case") if row.get("case") else "",
            row.text("question"),
            str(row.need("answer")),
            row.tag("style"),
        )
        for row in rows
    ]


def _lines(row: Record, name: str) -> str:
    text = row.passage(name)
    return text if isinstance(text, str) else "\n".join(text)


def _file(row: Record, folder: Path) -> Path:
    """Data from elsewhere must not have any file of this machine sent to a model."""
    name = Path(row.text("policy"))
    try:
        found = not (name.is_absolute() or ".." in name.parts) and (folder / name).is_file()
    except OSError:  # a whole text is too long for a name
        found = False
    if not found:
        raise row.error(f"`policy` must name a file in {folder}, and {str(name)[:60]!r} is none")
    return folder / name
