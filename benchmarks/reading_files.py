"""The time and memory that ten times the pages take, for HTML, Word and PDF.

python benchmarks/reading_files.py
"""

import tempfile
import time
import tracemalloc
import zlib
from pathlib import Path

import docx

from code4logic.ingest.files import extract

PAGES = 20
LIMIT = 15


def pdf_of(pages: list[str]) -> bytes:
    """A file with these content streams, in which /R is Helvetica, /B its bold and /I a picture."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{6 + 2 * n} 0 R" for n in range(len(pages)))
    texts = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]"
        "/Resources<</Font<</R 3 0 R/B 4 0 R>>/XObject<</I 5 0 R>>>>>>",
        font.format("Helvetica"),
        font.format("Helvetica-Bold"),
        "<</Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>"
        "stream\nx\nendstream",
    ]
    objects = [text.encode() for text in texts]
    for page in pages:
        packed = zlib.compress(page.encode("cp1252"), 1)
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed)
        )
    data, index = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    ending = b"xref\n0 %d\n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return bytes(data) + ending % (size, index, size, len(data))


def shown(text: str, left: float, top: float, size: float = 10, font: str = "R") -> str:
    """The operators that print a line."""
    text = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {left} {792 - top} Td ({text}) Tj ET\n"


def page_parts(page: int) -> tuple[str, list[str], list[list[str]]]:
    rules = [f"A member of club {page} may borrow {n} tools for {n + 2} days." for n in range(25)]
    rows = [["Tool", "Deposit"], *([f"Saw {n}", f"${page + n}"] for n in range(6))]
    return f"Club {page}", rules, rows


def write(path: Path, pages: int) -> None:
    """Each page has a heading, 25 numbered rules and a table."""
    html, streams, document = [], [], docx.Document()
    for title, rules, rows in map(page_parts, range(pages)):
        html += [f"<h1>{title}</h1><ol>", *(f"<li>{rule}<br>" for rule in rules), "</ol><table>"]
        html += [*(f"<tr><td>{tool}</td><td>{price}</td>" for tool, price in rows), "</table>"]
        stream = shown(title, 72, 120, 16, "B")
        for n, rule in enumerate(rules):
            stream += shown(f"{n + 1}. {rule}", 72, 140 + 14 * n)
        for n, row in enumerate(rows):
            for left, cell in zip((72, 172), row, strict=True):
                stream += f"{left} {274 - 16 * n} 100 16 re S\n"
                stream += shown(cell, left + 4, 514 + 16 * n)
        streams.append(stream)
        if path.suffix == ".docx":
            document.add_heading(title)
            for rule in rules:
                document.add_paragraph(rule)._p.style = "ListNumber"
            for row, cells in zip(rows, document.add_table(len(rows), 2).rows, strict=True):
                cells.cells[0].text, cells.cells[1].text = row
    if path.suffix == ".docx":
        document.save(str(path))
    else:
        path.write_bytes(pdf_of(streams) if path.suffix == ".pdf" else "\n".join(html).encode())


def measure(path: Path, pages: int) -> tuple[float, float]:
    """CPU seconds, and the megabytes that Python holds at the peak of a second reading."""
    write(path, pages)
    start = time.process_time()
    markdown = extract(path).markdown
    seconds = time.process_time() - start
    assert markdown.count("may borrow") == 25 * pages
    assert markdown.count("| Saw") == 6 * pages
    tracemalloc.start()
    extract(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def main() -> None:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".html", ".docx", ".pdf"):
            path = Path(folder, f"rules{suffix}")
            _, few, many = (measure(path, pages) for pages in (1, PAGES, 10 * PAGES))
            ratios.append(many[0] / few[0])
            print(
                f"{suffix:6}{PAGES} pages {few[0]:.2f} s, {few[1]:.0f} MB; "
                f"{10 * PAGES} pages {many[0]:.2f} s, {many[1]:.0f} MB; ratio {ratios[-1]:.1f}"
            )
    raise SystemExit(max(ratios) > LIMIT)


if __name__ == "__main__":
    main()
