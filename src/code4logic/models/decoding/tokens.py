"""Between text and a model's tokens. No text becomes a control token, whatever it says."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, models, pre_tokenizers

_LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_HIDDEN = [*range(33), *range(127, 161), 173]
_BYTES = dict(enumerate(_HIDDEN, 256))
"""A token is spelt in Latin-1, but for the bytes that it could not show."""


def write_tokenizer(fields: dict[str, Any], target: Path) -> None:
    """From the fields of a converted model."""
    numbers = {token: number for number, token in enumerate(fields["tokenizer.ggml.tokens"])}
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
    def __init__(self, path: Path, ends: Collection[int]) -> None:
        """`ends` are the control tokens. Each ends a reply."""
        self._tokenizer = Tokenizer.from_file(str(path))
        self._pieces = dict.fromkeys(ends, b"")

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def piece(self, token: int) -> bytes:
        """Empty for a token that ends a reply."""
        if token not in self._pieces:
            spelt = self._tokenizer.id_to_token(token) or ""
            self._pieces[token] = spelt.translate(_BYTES).encode("latin-1")
        return self._pieces[token]
