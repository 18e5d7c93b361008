"""English words that stand for logic, or for nothing, and so need no name in a formula."""

import re

from code4logic.english.numbers import IN_WORDS


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


GENERIC = _set("person people thing")
FILLERS = GENERIC | _set(
    """actually again already altogether automatically certainly clearly currently definitely dr
    entirely even ever extremely fairly however indeed instead just mr mrs ms naturally necessarily
    now obviously pretty prof quite rather really simply still sure surely therefore thus hence
    today truly very moreover furthermore nevertheless consequently well individual exist true
    false case least most many several few usually often generally typically normally sometimes
    exactly given provided providing assuming whilst get become happen am been being turn tend
    same different else somewhat totally folks anyway nonetheless likewise additionally finally
    accordingly besides meanwhile own folk stuff alike anywhere anymore unfortunately fortunately
    yes untrue located situated whatsoever invariably supposing respectively"""
)
MEASURING = _set(
    """above age aged amount apart big cheap cold contain cost count day deep early equal exceed
    expensive far fast few great heavy high hot hotter large last late length less little long low
    maximum measure minimum month more much narrow number old pay per plus minus reach shallow short
    slow small stand sum take tall thick time total warm week weigh wide worth year young light
    january february march april june july august september october november december"""
)
UNIT = re.compile(
    rf"(?>(?:\d|\b{IN_WORDS}|\bhalf(?: an?)?\b)(?: and a half)?)"
    r"[ -]?(?:(?:square|cubic|working|business|calendar|degrees) )?°?[^\W\d]+"
    r"(?:(?:/| per | an? )[^\W\d]+)?",
    re.IGNORECASE,
)
LOGICAL_PHRASES = _any(
    r"(?:as|so) (?:long|soon|well) as",
    r"(?:on|under) (?:the )?condition",
    r"in (?:the event|order|addition|fact)",
    r"(?:required|obliged|obligated|allowed|permitted|able|unable|forbidden|prohibited|entitled"
    r"|authori[sz]ed|free|needs?|ought|fail(?:s|ed)?|seems?|appears?|known) (?:to|from|that)",
    r"need(?:n['’]t| not)",
    r"(?:necessary|sufficient|equivalent|enough)(?: condition)?",
    r"(?:impl(?:y|ies)|entails?|means|concluded?|follows|inferred|guarantees|holds) that",
    r"impl(?:y|ies)",
    r"vice versa",
    r"conversely",
    r"other way (?:a?round)",
    r"(?:kind|type|sort)s? of",
    r"apart from",
    r"with(?: the|out) exception",
    r"(?:count|qualif(?:y|ie))s? as|barred from|identical (?:to|with)|distinct from|a single",
    r"the latter|the former(?! [a-z]{4,})|in turn",
    r"excluding",
    r"regardless",
    r"precisely|iff|[xyz]",
    r"(?:once|by|from) knowing",
    r"a (?:little )?bit|of course|going to|by nature|at the same time",
    r"(?:the|a) (?:first|second|third)(?= \w+s\b| (?:is|can|cannot|must|may|and|or)\b|\W*$|,)",
    r"(?-i:(?:Professor|Inspector|Sergeant|Captain|Judge|Colonel|Miss|Lady|Sir|Aunt|Uncle"
    r"|King|Queen|Prince|Princess|Duke|Duchess|Brother|Sister|Madame|Grandpa|Grandma|Reverend"
    r"|General|Doctor|Lord|Officer)(?= [A-Z]))",
    r"lack(?:s|ed|ing)?",
    r"(?:(?<=is )|(?<=are ))(?:considered|deemed|called|(?:classified|regarded) as|said to)",
    r"(?:we|I) know|the following|a lot of|in excess of|(?:every|each) time|any more(?=\W*$)",
    r"(?:a )?(?:prerequisite|essential) (?:for|to)|suffices|a subset of|one or more",
    r"every (?:single|last)|by no means|under no circumstances|no longer(?! than)",
    r"members? of(?= staff)|(?<=staff )members?",
)

NEGATION = _any(r"not|no|never|none|nobody|nothing|nowhere|cannot|neither|nor", r"\w+n['’]t")
NOT_NEGATION = _any(
    r"not only",
    r"whether or not",
    r"or not",
    r"no (?:matter|doubt|wonder)",
    r"no\.(?= ?\d)",
    r"(?:none|no ?(?:one|body|thing)) (?:but|other than|except)",
    r"^no(?=,)",
    r"can(?:not|['’]t) help",
    r"no (?:more|fewer|less)(?= than (?:one|two|three)\b)",
    r"^neither",
)
IMPLIED_NEGATION = _any(
    r"unless|except\w*|without|false|untrue|otherwise|only|other|else|but|until|unable|instead",
    r"forbid\w*|prohibit\w*|ban(?:s|ned)?|barred|lack\w*|fail\w*|exclud\w+|apart|rather|optional",
    r"impossible|non\w*|exempt|no|not|none|neither|unlike|(?:at most|exactly) one",
    r"mutually exclusive|incompatible|disjoint|precludes?|rules? out",
)

MODALS = (
    (_any(r"must|shall|(?:required|obliged) to"), _set("must may allowed shall required obliged")),
    (
        _any(r"(?-i:may)|(?:allowed|permitted) to"),
        _set("may might can allowed permitted allow permit"),
    ),
)
PRECONDITION = _any(r"^(?:in order )?to \w+[^,]*,.*\b(?:must|shall)")
"""A duty that may be only a condition, as in `To vote, one must be 18`."""
PREREQUISITE = _any(r"(?:is|are) required to(?! have\b)")
"""May say what one has who does a thing, as in `A pass is required to enter`."""
ANY_MODAL = _any(
    r"must\w*|shall|may|can|cannot|could|might|(?:have|has|had|got|is|are|free) to|need\w*|ought",
    r"requir\w+|oblig\w+|allow\w*|permi\w+|(?:un)?able|forbid\w*|prohibit\w*|entitled|authori\w+",
    r"mandatory|compulsory|optional|ban(?:s|ned)?|barred|capable|cleared|(?:im)?possible",
)

CONDITION = _any(r"(?<!as )(?<!even )if|unless|whenever|provided that")
EQUIVALENCE = _any(r"if,? and only if|iff")
UNIVERSAL = _any(r"^(?:(?:every|any)(?:one|body|thing)?|all|each|whoever|nobody|no one)(?! time\b)")
BOUND = _any(
    r"(?:than|at least|at most|up to|over|under|above|below)(?= [$€£]?\d)",
    r"(?:after|before)(?= \d{4}\b)",  # "after 12 days" gives the time taken
)
PRONOUNS = frozenset({"he", "she", "him", "her", "they", "them"})
DISJUNCTION = _any(r"either(?= \w)")

VAGUE = _any(
    r"(?<!at )(?<!the )most(?! \w+(?:ed|ous|ful|ive|ant|ent|ar)\b)|(?<!as )(?<!how )many",
    r"few|usually|often|generally|typically|normally|mostly|rarely|seldom|probably|sometimes",
    r"tends? to|approximately|roughly|almost|nearly",
)

_ONLY_IF = _any(r"only (?:if|when|where)")
_BOTH_WAYS = _any(
    r"(?:and|but),? only|iff|vice versa|convers\w+|reverse|other way|equivalent|exactly|precisely"
)
_JOINT_DENIAL = _any(
    r"(?:\w*not|\w+n['’]t|never)(?: \w+)? both",
    r"no(?:body|thing|ne)?(?: (?!who|that|which)\w+){0,4} (?:is|are|was|be|has|have) both",
    r"(?:(?:not|\w+n['’]t) (?:true|the case)|false|untrue) that [^,;]*\bboth",
)


def one_way(text: str) -> bool:
    """Whether the sentence has "only if", and nothing that would make it hold both ways.

    >>> one_way("Bo runs only if Al runs."), one_way("Bo runs if, and only if, Al runs.")
    (True, False)
    """
    return bool(_ONLY_IF.search(text)) and not _BOTH_WAYS.search(text)


def denies_jointly(text: str) -> bool:
    """Whether the sentence's one negation denies that two things hold together.

    >>> denies_jointly("Bo is not both tall and thin."), denies_jointly("Both are not tall.")
    (True, False)
    """
    rest, found = _JOINT_DENIAL.subn(" ", text)
    alone = len(NEGATION.findall(text)) <= 1 and not IMPLIED_NEGATION.search(rest)
    return found == 1 and alone
