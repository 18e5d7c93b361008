"""The root exception and its kinds."""


class Code4LogicError(Exception):
    """Anything that code4logic refuses or cannot do."""


class InputError(Code4LogicError):
    """A sentence, formula, file or setting is unusable."""


class ParseError(InputError):
    """A formula does not parse. `position` is an offset into `text`."""

    def __init__(self, message: str, text: str, position: int) -> None:
        super().__init__(message, text, position)
        self.message = message
        self.text = text
        self.position = position

    def __str__(self) -> str:
        start = max(0, self.position - 60)
        lead = "…" if start else ""
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + 120])
        trail = "…" if len(self.text) > start + 120 else ""
        caret = " " * (len(lead) + self.position - start) + "^"
        return f"{self.message}\n  {lead}{shown}{trail}\n  {caret}"


class ProgramError(Code4LogicError):
    """A model's reply is not a program that builds a formula."""


class UnavailableError(Code4LogicError):
    """A model or solver cannot be used at all, so there is no point in going on."""


class CallError(Code4LogicError):
    """One call to a model failed. If `passing`, the same call may work later."""

    def __init__(self, message: str, passing: bool = True) -> None:
        super().__init__(message)
        self.passing = passing


class OutstandingCall(BaseException):
    """The call waits in a file of requests, and its reply will come with a later run.

    Like Ctrl-C, it is no `Exception`, so it becomes no result, and nothing is built on it.
    """
