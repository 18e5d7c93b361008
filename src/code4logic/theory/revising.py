"""A new version of a text, in the vocabulary of the old one."""

from dataclasses import replace

from code4logic.settings import Settings
from code4logic.theory.carrying import carry_over
from code4logic.theory.document import Document, Statement
from code4logic.theory.drafting.finishing import laid_out
from code4logic.theory.loading import assemble, load_policy
from code4logic.theory.sources import Source, untranslated_pieces
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.symbols import with_made_entries
from code4logic.theory.translating import translate_statements
from code4logic.translate.results import Translate


def load_revision(
    source: Source, old: Document, settings: Settings, translate: Translate | None = None
) -> Document:
    """A sentence that has not changed keeps its formula, with any correction and links."""
    pieces = untranslated_pieces(source, settings)
    if pieces is None or not any(isinstance(p, Statement) and p.english for p in pieces):
        return load_policy(source, settings, translate)
    index = SymbolIndex()
    index.know(old.vocabulary)
    for statement in (*old.statements, *old.added):
        index.add(statement)
    kept = old if old.english else replace(old, statements=(), added=(), merges=())
    pieces, _ = carry_over(laid_out(pieces, kept, whole=False), kept)
    done = assemble(
        translate_statements(
            pieces, settings, translate, index, vocabulary=old.chosen_vocabulary, rules=True
        )
    )
    return with_made_entries(
        replace(kept, statements=done.statements, skipped=done.skipped, orphans=(), settled=False)
    )
