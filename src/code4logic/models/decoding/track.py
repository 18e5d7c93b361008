"""What the model has worked out for a text that it has read."""

from collections.abc import Callable

from code4logic.models.decoding.transformer import Logits, Transformer
from code4logic.stopping import check_stop

_CHUNK = 128
"""Tokens in one run. More would cost memory and be no faster."""


class Track:
    """One text with its keys and values, so that only what differs from it is worked out."""

    def __init__(self, transformer: Transformer) -> None:
        self.tokens: list[int] = []
        self.prompt_length = 0
        self._logits: dict[int, Logits] = {}
        """After so many of the tokens. A redraw that repeats a reply needs nothing else."""
        self._transformer, self._past = transformer, transformer.new_past()

    def shared(self, tokens: list[int]) -> int:
        """How many tokens both begin with."""
        most = min(len(tokens), len(self.tokens))
        if tokens[:most] == self.tokens[:most]:
            return most
        return next(place for place in range(most) if tokens[place] != self.tokens[place])

    def begin(self, prompt: list[int], nearest: "Track") -> None:
        """Take over from the `nearest` track what it has of a prompt."""
        self.prompt_length = len(prompt)
        start, end = self.shared(prompt), nearest.shared(prompt)
        if end > start:
            self._cut(start)
            self._past[..., start:end, :] = nearest._past[..., start:end, :]
            self.tokens = prompt[:end]
        self._logits = {n: row for n, row in self._logits.items() if n >= len(prompt)}

    def logits(self, tokens: list[int], guess: Callable[[], list[int]]) -> Logits:
        """Of the token after `tokens`. A run for them also reads a guess at what follows."""
        shared = self.shared(tokens)
        if shared < len(tokens) or shared not in self._logits:
            self._cut(min(shared, len(tokens) - 1))
            while len(tokens) - len(self.tokens) > _CHUNK:
                check_stop()
                self._run(tokens[len(self.tokens) :][:_CHUNK], 1)
            room = self._transformer.context - len(tokens)
            # A lone token is rounded otherwise. With two or more the logits are the same to the
            # last bit, so that a reply does not hang on the guesses, or on the calls before it.
            guessed = (guess() or [0])[:room]
            rows = self._run(tokens[len(self.tokens) :] + guessed, 1 + len(guessed))
            self._logits.update(enumerate(rows, len(tokens)))
        return self._logits[len(tokens)]

    def _cut(self, length: int) -> None:
        self._logits = {n: row for n, row in self._logits.items() if n <= length}
        del self.tokens[length:]

    def _run(self, tokens: list[int], wanted: int) -> Logits:
        rows = self._transformer.run(self._past, len(self.tokens), tokens, wanted)
        self.tokens += tokens
        return rows
