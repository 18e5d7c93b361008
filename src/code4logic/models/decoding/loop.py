"""From a prompt to a reply, token by token."""

import codecs
import threading
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from code4logic.models.base import Reply, Request
from code4logic.models.confidence import RIVALS, confidence
from code4logic.models.decoding.drafting import Drafter
from code4logic.models.decoding.matching import GrammarPlace
from code4logic.models.decoding.sampling import choose, ranked
from code4logic.models.decoding.track import Track
from code4logic.models.decoding.transformer import Logits, Transformer
from code4logic.stopping import check_stop


class Decoder:
    """Calls take turns, each with all the threads."""

    def __init__(self, graph: Path, threads: int, jobs: int, tokens: int) -> None:
        self._transformer = Transformer(graph, threads, tokens)
        self.context, self._table = self._transformer.context, self._transformer.table
        self._drafter = Drafter(self._table)
        self._jobs = jobs
        self._tracks: list[Track] = []
        """The one that has gone unused the longest comes first."""
        self._callers: set[int] = set()
        self._most_callers = 0
        self._turn = threading.Lock()

    def encode(self, text: str) -> list[int]:
        return self._table.encode(text)

    def generate(self, prompt: list[int], request: Request, seed: int) -> Reply:
        self._callers.add(threading.get_ident())
        try:
            with self._turn:
                self._most_callers = max(self._most_callers, len(self._callers))
                self._transformer.pace()
                tokens = list(prompt)
                try:
                    return self._reply(tokens, request, np.random.RandomState(seed))
                finally:
                    self._drafter.learn(tokens, len(prompt))
        finally:
            self._callers.discard(threading.get_ident())

    def _track_for(self, prompt: list[int]) -> Track:
        """Each of the texts that are under way keeps a track, so that none is read twice."""
        nearest = max(self._tracks, key=lambda track: track.shared(prompt), default=None)
        if nearest and nearest.shared(prompt) >= nearest.prompt_length:
            chosen = nearest
        elif len(self._tracks) < min(self._most_callers + 1, self._jobs):
            chosen = Track(self._transformer)
        else:
            chosen = self._tracks[0]
        chosen.begin(prompt, nearest or chosen)
        self._tracks = [*(track for track in self._tracks if track is not chosen), chosen]
        return chosen

    def _reply(self, tokens: list[int], request: Request, random: np.random.RandomState) -> Reply:
        """Adds the reply to `tokens`."""
        start, track = len(tokens), self._track_for(tokens)
        place = GrammarPlace.start(request.grammar) if request.grammar else None
        characters = codecs.getincrementaldecoder("utf-8")("replace")
        text, ended = "", False
        chances: list[dict[str, Any]] = []
        while not ended and len(tokens) - start < request.max_tokens:
            check_stop()
            logits = track.logits(tokens, partial(self._drafter.guess, tokens, place))
            token = choose(logits, partial(self._allows, place), request.temperature, random)
            tokens.append(token)
            piece = self._table.piece(token)
            place, ended = place and place.after(piece), not piece
            text += (added := characters.decode(piece))
            if request.grammar is not None and not characters.getstate()[0]:
                chances.append(self._chances(logits, token, added))
            if stops := [stop for stop in request.stop if stop in text]:
                stop = min(stops, key=text.index)
                text, ended = text[: text.index(stop)], True
                del chances[-len(self.encode(stop)) :]
        return Reply(
            text=text,
            prompt_tokens=start,
            reply_tokens=len(tokens) - start,
            cut_short=not ended,
            confidence=confidence(chances, request),
        )

    def _allows(self, place: GrammarPlace | None, token: int) -> bool:
        return place is None or place.after(self._table.piece(token)) is not None

    def _chances(self, logits: Logits, token: int, text: str) -> dict[str, Any]:
        """Before the grammar and the temperature have had their say, as llama.cpp gives them."""
        total = logits.max() + np.log(np.exp(logits - logits.max()).sum())

        def entry(one: int) -> dict[str, Any]:
            spelt = text if one == token else self._table.piece(one).decode(errors="ignore")
            return {"token": spelt, "logprob": float(logits[one] - total)}

        return entry(token) | {"top_logprobs": list(map(entry, islice(ranked(logits), RIVALS)))}
