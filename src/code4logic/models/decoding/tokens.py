"""Between text and a model's tokens. No text becomes a control token, whatever it says."""

from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, models, pre_tokenizers

_LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_NORMAL = 1
_CONTROL = "\0"
"""Begins the spelling of a control token, and of no text."""
_HIDDEN = [*range(33), *range(127, 161), 173]
_BYTES = dict(enumerate(_HIDDEN, 256))
"""A token is spelt in Latin-1, but for the bytes that it could not show."""


def write_tokenizer(fields: dict[str, Any], target: Path) -> None:
    """From the fields of a converted model."""
    tokens = zip(fields["tokenizer.ggml.tokens"], fields["tokenizer.ggml.token_type"], strict=True)
    numbers = {_CONTROL * (kind != _NORMAL) + token: n for n, (token, kind) in enumerate(tokens)}
    merges = [tuple(merge.split(" ")) for merge in fields["tokenizer.ggml.merges"]]
    llama3 = fields["tokenizer.ggml.pre"] == "smaug-bpe"
    tokenizer = Tokenizer(models.BPE(numbers, merges, ignore_merges=llama3))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(_LLAMA3_WORDS), "isolated")
            if llama3
            else pre_tokenizers.Digits(individual_digits=True),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not llama3),
        ]
    )
    tokenizer.save(str(target), pretty=False)


class TokenTable:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._pieces: dict[int, bytes] = {}

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)

    def piece(self, token: int) -> bytes:
        """Empty for a control token, which ends a reply."""
        if token not in self._pieces:
            spelt = self._tokenizer.id_to_token(token) or ""
            self._pieces[token] = spelt.partition(_CONTROL)[0].translate(_BYTES).encode("latin-1")
        return self._pieces[token]
