"""A document that is translated as its worked programs say, in place of a tuned model."""

from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from code4logic.models.adapters import DOCUMENT_PROMPT, AdapterRecord, write_adapter
from code4logic.models.base import Reply
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.translate.translator import Translator
from code4logic.translate.worked_documents import read_documents


def taught(worked):
    """`worked` is a document as the corpus has it, without its first line."""
    (document,) = read_documents(f"=== rules\n{worked.strip()}")
    lines = ("- " * (t.kind == "item") + t.text for t in document.turns if t.kind != "end")
    programs = {(turn.kind, turn.text): turn.program for turn in document.turns}
    with TemporaryDirectory() as folder:
        adapter = Path(folder, "empty.gguf")
        write_adapter(adapter, {}, 4, AdapterRecord(prompt=DOCUMENT_PROMPT), {})
        translator = Translator(Settings(adapter=adapter, samples=0, cache=False))
        model = translator.model = SimpleNamespace(abilities=translator.model.abilities)

        def translate(text, context):
            model.complete = lambda request: Reply(text=f" {programs[context.kind, text]}\n")
            return translator.translate(text, context)

        return load_document("\n\n".join(lines), Settings(), translate)
