from . import basis
from .decide.asking.answer import Answer
from .decide.asking.asker import ask
from .decide.asking.diffing import Change, diff
from .decide.asking.testing import CaseResults, generate_tests, run_tests
from .decide.authoring.correcting import Revision, revise
from .decide.checking import check
from .decide.findings import Finding
from .decide.proof import Proof
from .decide.proving import prove
from .errors import (
    CallError,
    Code4LogicError,
    InputError,
    ParseError,
    ProgramError,
    UnavailableError,
)
from .evaluate.runs.evaluation import evaluate
from .formats.conversion import convert
from .logic.formula import (
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Date,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Truth,
    Variable,
    Xor,
)
from .logic.syntax.parser import parse
from .marking.compare import Relation, compare
from .settings import Settings
from .translate.results import Translation
from .translate.sentences import translate

__all__ = [
    "And",
    "Answer",
    "Arithmetic",
    "Atom",
    "CallError",
    "CaseResults",
    "Change",
    "Code4LogicError",
    "Comparison",
    "Constant",
    "Date",
    "Exists",
    "Finding",
    "ForAll",
    "Formula",
    "Function",
    "Iff",
    "Implies",
    "InputError",
    "Not",
    "Number",
    "Or",
    "ParseError",
    "ProgramError",
    "Proof",
    "Relation",
    "Revision",
    "Settings",
    "Term",
    "Translation",
    "Truth",
    "UnavailableError",
    "Variable",
    "Xor",
    "ask",
    "basis",
    "check",
    "compare",
    "convert",
    "diff",
    "evaluate",
    "generate_tests",
    "parse",
    "prove",
    "revise",
    "run_tests",
    "translate",
]
