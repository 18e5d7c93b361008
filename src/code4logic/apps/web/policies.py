"""All that is asked of a policy, within the limits of one request, for the routes and for MCP."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from code4logic.apps.web.limits import MAX_CASES, MAX_SENTENCES, MAX_TIMEOUTS, theory_within_limits
from code4logic.apps.web.schema import CaseToRun
from code4logic.batch.tasks import with_carried
from code4logic.decide.asking import diffing
from code4logic.decide.asking.answer import Answer
from code4logic.decide.asking.asker import Asker
from code4logic.decide.asking.replies import checked_sentences
from code4logic.decide.asking.testing import Coverage, generated, tested
from code4logic.decide.authoring.correcting import proposed, tried
from code4logic.decide.checking.loading import load_new_version, load_policy
from code4logic.decide.proof import Proof
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.stopping import Stopped, check_stop, until
from code4logic.theory.document import Document
from code4logic.theory.drafting.draft import doubting_background

T = TypeVar("T")
Row = dict[str, Any]
Policy = str | list[str]


class PastAllowance(Exception):
    """The request may do no more. The message says which limit it has reached."""


class Allowance(threading.Event):
    """What one request may spend on its cases. It counts as set once that is spent."""

    def __init__(self, server: Settings) -> None:
        super().__init__()
        self._seconds = MAX_TIMEOUTS * server.timeout
        self._end: float | None = None
        self._sentences, self._reading = 0, False

    def is_set(self) -> bool:
        late = self._end is not None and time.monotonic() > self._end
        return self._sentences > MAX_SENTENCES or (late and not self._reading)

    def run(self, work: Callable[[], T]) -> T:
        """The clock starts at the first call."""
        self._end = self._end or time.monotonic() + self._seconds
        try:
            until(self, check_stop)()
            return until(self, work)()
        except Stopped:
            check_stop()  # the caller may have been cancelled
            limit = f"{self._seconds:g} s of solving"
            if self._sentences > MAX_SENTENCES:
                limit = f"{MAX_SENTENCES:,} sentences of cases and questions"
            raise PastAllowance(
                f"the request reached its limit of {limit}: ask for less, or use the command line"
            ) from None

    @contextmanager
    def reading(self, sentences: int) -> Iterator[None]:
        """A model's time is not counted, but the sentences that it reads are."""
        self._sentences += sentences
        check_stop()
        start, self._reading = time.monotonic(), True
        try:
            yield
        finally:
            self._end = self._end and self._end + time.monotonic() - start
            self._reading = False


class PolicyRequest:
    """One request. `server` gives its allowance, whatever `settings` the request has chosen."""

    def __init__(self, settings: Settings, server: Settings) -> None:
        self._settings, self._allowance = settings, Allowance(server)
        self.rows: list[Row] = []
        """Those of `test`, `generate` or `prove` so far."""

    def ask(self, policy: Policy, question: str, case: str | list[str] | None, open: bool) -> Row:
        asker, asked = self._asker(policy, open), {"question": question, "case": case}
        try:
            return self._allowance.run(lambda: asker.answer(asked)).to_row()
        except PastAllowance as error:
            return Answer.failed(question, str(error)).to_row()

    def prove(self, policy: Policy, claims: Sequence[str], case: str | list[str]) -> list[Row]:
        """The claims are the sentences of a reply to the person whose case it is."""
        if self._settings.assume:
            raise InputError("`assume` does not go with a `case`")
        proofs = checked_sentences(self._asker(policy, field="premises"), claims, case)
        try:
            self._allowance.run(lambda: self.rows.extend(proof.to_row() for proof in proofs))
        except PastAllowance as error:
            left = claims[len(self.rows) :]
            self.rows += [Proof(claim, "unknown", error=str(error)).to_row() for claim in left]
        return self.rows

    def test(self, policy: Policy, cases: Sequence[CaseToRun]) -> Row:
        asker = self._asker(policy)
        coverage = Coverage(asker)
        for case in cases:
            coverage.note(row := self._tested(asker, case))
            self.rows.append(with_carried(row, case.model_extra or {}))
        return {"rows": self.rows, "unexercised": [p.to_row() for p in coverage.unexercised]}

    def generate(self, policy: Policy) -> Row:
        asker = self._asker(policy)
        warnings = list(asker.incomplete)

        def cases() -> Iterator[Row]:
            for row in generated(asker):
                if error := row.pop("error"):
                    warnings.append(error)
                else:
                    yield row

        def collect() -> None:
            self.rows.extend(islice(found := cases(), MAX_CASES))
            if next(found, None):
                warnings.append(f"these are the first {MAX_CASES:,} cases: the command writes all")

        try:
            self._allowance.run(collect)
        except PastAllowance as error:
            warnings.append(f"the cases are not complete: {error}")
        if not asker.policy.outcomes:
            warnings.append("the policy has no outcome to test: mark some with `outcome:`")
        return {"rows": self.rows, "warnings": warnings}

    def diff(self, old: Policy, new: Policy) -> list[Row]:
        settings = self._settings
        with _naming("old"):
            first = self._theory(old)
        with _naming("new"):
            second = self._theory(new)
        with _naming("old"):
            before = first or load_policy(old, settings)
        with _naming("new"):
            after = second or load_new_version(new, before, settings)
        try:
            changes = self._allowance.run(lambda: diffing.diff(before, after, settings))
        except PastAllowance as error:
            changes = [diffing.Change(None, error=str(error))]
        return [change.to_row() for change in changes]

    def revise(self, theory: str, correction: str, cases: Sequence[CaseToRun]) -> Row:
        """The model's time is not counted."""
        with _naming("theory"):
            self._theory(theory)
        proposal = proposed(theory, correction, self._settings)
        try:
            given = [dict(case) for case in cases]
            return self._allowance.run(
                lambda: tried(proposal, theory, given, self._settings)
            ).to_row()
        except PastAllowance as error:
            warning = f"the change was not compared or tested: {error}"
            return replace(proposal, warnings=(*proposal.warnings, warning)).to_row()

    def _theory(self, policy: Policy) -> Document | None:
        theory = theory_within_limits(policy, self._settings)
        if theory and not (theory.statements or theory.added):
            raise InputError("the theory has no statements")
        return theory and doubting_background(theory)

    def _asker(self, policy: Policy, open: bool = False, field: str = "policy") -> Asker:
        with _naming(field):
            document = self._theory(policy) or load_policy(policy, self._settings)
        return Asker(document, self._settings, open=open, metered=self._allowance.reading)

    def _tested(self, asker: Asker, case: CaseToRun) -> Row:
        try:
            return self._allowance.run(lambda: tested(asker, dict(case)))[0]
        except PastAllowance as error:
            own = {"case": case.case, "expected": case.answer, "passed": False}
            return own | Answer.failed(case.question, str(error)).to_row()


@contextmanager
def _naming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{field}: {error}") from None
