"""The last few theories that were read, since a client sends the same one again and again."""

import hashlib
import threading
from collections import OrderedDict
from typing import NamedTuple

from code4logic.settings import Notation
from code4logic.theory.document import Document
from code4logic.theory.file.reading import loads

KEPT = 8


class _ReadTheory(NamedTuple):
    text: str
    notation: Notation
    document: Document


_theories: OrderedDict[str, _ReadTheory] = OrderedDict()
_lock = threading.Lock()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def text_of(known: str) -> str | None:
    """The theory that has this digest, if it is still here."""
    found = _theories.get(known)
    return found.text if found else None


def document(text: str, notation: Notation) -> Document:
    """As `loads`."""
    found = _theories.get(key := digest(text))
    read = found.document if found and found.notation == notation else loads(text, notation)
    _keep(key, _ReadTheory(text, notation, read))
    return read


def remember(text: str, notation: Notation, known: Document) -> str:
    """For a document that is known to be what this text reads as. Gives the digest."""
    _keep(key := digest(text), _ReadTheory(text, notation, known))
    return key


def _keep(key: str, theory: _ReadTheory) -> None:
    with _lock:
        _theories[key] = theory
        _theories.move_to_end(key)
        if len(_theories) > KEPT:
            _theories.popitem(last=False)
