"""HTML, Word and PDF files as Markdown, the one form from which an outline is made.

Each reader gives a flat list of blocks, and `writing` nests, escapes and prints them.
"""

from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate
from pathlib import Path

from code4logic.errors import InputError
from code4logic.ingest.files.writing import markdown_lines

MAX_BYTES = 100_000_000

_READERS = {".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "word", ".pdf": "pdf"}
_OTHERS = (".doc", ".odt", ".rtf")

SUFFIXES = (*_READERS, *_OTHERS)
"""The files that `extract` reads, and those that it refuses with advice."""

_KINDS = {
    b"%PDF-": ("pdf", "a PDF file: end its name in .pdf"),
    b"PK\3\4": ("word", "a zip archive, as Word files are: if it is one, end its name in .docx"),
    b"\xd0\xcf\x11\xe0": ("", "an old Word (.doc) or Office file: save it as .docx"),
    b"{\\rtf": ("", "an RTF file: save it as .docx"),
}
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


@dataclass(frozen=True, slots=True)
class Extracted:
    markdown: str
    pages: tuple[int, ...] = ()
    """For PDF, the page of each line of `markdown`."""
    lines: tuple[int, ...] = ()
    """For HTML, the source line of each line of `markdown`."""
    paragraphs: tuple[int, ...] = ()
    """The paragraph of each line of `markdown`. A heading, an item and a table are one each."""


def extract(path: Path, encoding: str = "utf-8") -> Extracted:
    """Every error names the file. `encoding` is for HTML that declares none."""
    reader = _reader(path)
    module = import_module(f"{__name__}.{reader}.reading")
    source = module.decoded(path, encoding) if reader == "html" else path
    try:
        lines = markdown_lines(module.blocks_of(source))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    places = tuple(place for place, _ in lines)
    return Extracted(
        "\n".join(text for _, text in lines),
        pages=places if reader == "pdf" else (),
        lines=places if reader == "html" else (),
        paragraphs=tuple(accumulate((not text for _, text in lines), initial=1))[1:],
    )


def _reader(path: Path) -> str:
    """The reader for a file's suffix, once its first bytes are seen to agree."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            data = file.read(size if size <= MAX_BYTES else 0)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    if size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES:,} bytes long: split it into parts")
    if not data:
        raise InputError(f"{path} is empty")
    if data.startswith(b"\xd0\xcf") and _ENCRYPTED in data:
        raise InputError(f"{path} is locked with a password: save a copy without one")
    if data.startswith(b"PK") and b"vnd.oasis.opendocument" in data[:100]:
        raise InputError(f"{path} is an OpenDocument file: save it as .docx")
    reader = _READERS.get(path.suffix.lower())
    for start, (kind, advice) in _KINDS.items():
        if data.startswith(start):
            if kind != reader:
                raise InputError(f"{path} is {advice}")
            return kind
    if reader is None:
        raise InputError(f"{path} is in a format that is not read: save it as .docx")
    if reader == "html" or (reader == "pdf" and b"%PDF-" in data[:1024]):
        return reader
    name = "Word" if reader == "word" else "PDF"
    raise InputError(f"{path} is not a {name} file: if it is text or HTML, give it that suffix")
