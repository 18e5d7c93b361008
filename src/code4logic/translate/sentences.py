"""`translate`, as the public API offers it."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import overload

from code4logic.settings import Settings
from code4logic.translate.results import Translation
from code4logic.translate.translator import translator_for


@overload
def translate(sentences: str, settings: Settings = ...) -> Translation: ...  # type: ignore[overload-overlap]
@overload
def translate(sentences: Iterable[str], settings: Settings = ...) -> list[Translation]: ...
def translate(
    sentences: str | Iterable[str], settings: Settings = Settings()
) -> Translation | list[Translation]:
    """One sentence, or several independent ones in order.

    A sentence that fails comes back with an `error`. Raises UnavailableError if the model cannot
    be used at all.
    """
    translator = translator_for(settings)
    if isinstance(sentences, str):
        return translator.translate(sentences)
    with ThreadPoolExecutor(translator.jobs) as pool:
        return list(pool.map(translator.translate, sentences))
