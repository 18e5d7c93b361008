"""The words that carry a sentence's logic, by what they do."""

import re
from enum import Enum, unique
from functools import cached_property

IF = r"if|when|whenever|(?<!is )(?<!are )(?<!be )provided(?: that)?|(?:as|so) long as"
"""The words that put a condition on a statement."""
_PERMITTED = r"(?-i:may)|(?:allowed|permitted) to"
_NOT = r"\w*(?:not|n['’]t)|never"


@unique
class Cue(Enum):
    """Each is the patterns of its words."""

    NEGATION = ("not|no|never|none|nobody|nothing|nowhere|cannot|neither|nor", r"\w+n['’]t")
    IDLE_NEGATION = (
        r"not only|whether or not|(?:or|than) not(?=\W*$|[,;])|not necessarily|^no(?=,)",
        r"no (?:matter|doubt|wonder|problem)|no(?=\. ?\d)",
        r"without (?:exception|fail|saying|doubt)",
        r"(?:none|no ?(?:one|body|thing)) (?:but|other than|except)|can(?:not|['’]t) help",
        r"no (?:more|fewer|less)(?= than (?:one|two|three)\b)",
        r"(?:but|and) no ?(?:one|body|thing) else",
    )
    """Holds a word of negation, and needs no ¬."""
    EXCEPTION = (
        "unless|except(?:ing)?|without|excluding|apart from|other than|with the exception",
        r"save (?:where|when|for)",
    )
    DENIAL = (
        r"(?:false|untrue)(?= that)|(?:unable|fail(?:s|ed)?) to|lack(?:s|ed|ing)?|non(?=-)",
        r"forbid\w*|prohibit\w*|barred from|impossible|otherwise|rather than|instead of|unlike",
    )
    """Says "not" in other words."""
    WITHHOLDING = (r"exempt(?:ed)?|excused|relieved|waived|forfeit(?:s|ed)?|void|denied",)
    """Denies an outcome that has a phrase in other words."""
    BARE_NEITHER = (r"neither(?=\W*$|,)",)
    """Denies two things, as in "both or neither"."""
    NONE_OF = ("(?:neither|none) of",)
    POSSIBLE_NEGATION = (
        r"except\w*|false|untrue|only|other|else|but|until|unable|instead|ban(?:s|ned)?|barred",
        r"lack\w*|fail\w*|exclud\w+|apart|rather|optional|non\w*|exempt",
        r"los(?:es?|t)|refus\w+|lapses?|ceases?|removed|unlawful|illegal|offen[cs]e",
        r"(?:at most|exactly) one|mutually exclusive|incompatible|disjoint|precludes?|rules? out",
    )
    JOINT_DENIAL = (
        rf"(?:{_NOT})(?: \w+)? both",
        r"no(?:body|thing|ne)?(?: (?!who|that|which)\w+){0,4} (?:is|are|was|be|has|have) both",
        r"(?:(?:not|\w+n['’]t) (?:true|the case)|false|untrue) that [^,;]*\bboth",
    )

    DUTY = ("must|shall|(?:required|obliged) to",)
    NEED = (r"must|shall|needs?|(?:ha(?:ve|s)|obliged) to|required(?= to)",)
    """With a later "to", says what something takes, as in `You need a pass to enter`."""
    REQUIREMENT = (
        r"requir\w+|necessary|(?:subject|conditional|contingent|depend\w+) (?:to|on|upon)|until",
        r"before|within|^to|in order|conditions?|restricted|reserved|compulsory|mandatory",
    )
    """Other signs that something is needed, and not enough."""
    PERMISSION = (_PERMITTED,)
    POSSIBILITY = (
        r"may(?= (?:well |also )?(?:be|have been) (?!\w+(?:ed|en|wn|ght|lt|pt|ld|id|nt)\b))",
    )
    """A "may" that says how things could be, and allows nothing."""
    PRECONDITION = (r"^(?:in order )?to \w+[^,]*(?:,| you\b).*\b(?:must|shall)",)
    """A duty that may be only a condition, as in `To vote, one must be 18`."""
    PREREQUISITE = (r"(?:is|are) required to(?! have\b)",)
    """May say what one has who does a thing, as in `A pass is required to enter`."""
    MODAL = (
        r"must\w*|shall|may|can|cannot|could|might|(?:have|has|had|got|is|are|free) to|need\w*",
        r"ought|requir\w+|oblig\w+|allow\w*|permi\w+|(?:un)?able|forbid\w*|prohibit\w*|entitled",
        r"authori\w+|mandatory|compulsory|optional|ban(?:s|ned)?|barred|capable|cleared",
        r"(?:im)?possible",
    )
    LIMIT = (
        r"max\w*|min(?:imum|imal)?|limit\w*|cap(?:s|ped)?|ceiling\w*|deadline\w*|due|should\w*",
        r"expected|restrict\w*|quota\w*|threshold\w*|up to",
    )
    OPEN_CHOICE = (r"but|which(?= one)|whether|depend\w*|exactly one",)

    CONDITION = (rf"(?<!as )(?<!even )(?:{IF})",)
    STRICT_CONDITION = ("(?<!as )(?<!even )if|unless|whenever|provided that",)
    """Never only a time, as "when" can be."""
    ONLY = (r"(?<!not )(?<!the )only",)
    THE_ONLY = ("the only",)
    ONLY_IF = ("only (?:if|when|where)",)
    NO_ONE_ELSE = (r"no ?(?:one|body|thing) else",)
    NECESSITY = ("(?:necessary|sufficient)(?! that)",)
    EQUIVALENCE = ("if,? and only if|iff",)
    BOTH_WAYS = (
        r"(?:and|but),? only|iff|vice versa|convers\w+|reverse|other way|equivalent",
        r"exactly|precisely",
    )
    UNIVERSAL = (
        r"^(?:(?:every|any)(?:one|body|thing)?|all|each|whoever|nobody|no one)(?! time\b)",
    )
    EITHER = (r"either(?= \w)",)
    UNSPOKEN_CHOICE = (
        r"otherwise|or else|alike|as well as|as do|as are|(?:one|any|some|two) of|the following",
        r"at (?:least|most) (?:one|two)(?! \w+ (?:is|are|that|who))|outside|not between",
    )
    """May need ∨ with no "or"."""
    IDLE_CHOICE = (
        r"or not(?=\W*$|[,;])|he or she|him or her|his or her|(?:one|two|three) or more",
        r"(?:whether|even if|regardless|no matter)\b[^,.;]*",
    )
    LIST = (
        r"(?:(?:at (?:least|most) |no |more than )*\w+(?: or (?:more|both))? of )?"
        r"(?:the following|these|the \w+ (?:listed )?below)"
        r"(?: (?!(?:is|are|must|may|can|do|does|will|shall)\b)\w+(?: \w+s)?)?"
        r"(?: (?:must )?(?:appl(?:y|ies)|(?:is|are|be) (?:met|true|satisfied)))?",
    )
    """Stands for a list in its lead-in, with any count of its items."""
    RELATIVE = ("who|whom|whose|which|that|whoever|where",)
    REFLEXIVE = (r"\w*sel(?:f|ves)", r"(?P<same>\w+) (?:is|equals|=)\b.* (?P=same)")
    PROPERTY = (
        r"(?:is|are|was|were|be|being)(?:n['’]t| not)?(?: always| also)? \w+"
        r"(?=\s*(?:[.,;!]|$)| (?:and|or|but|if|is|are)\b)",
    )
    """Ends in the one word that a clause says of its subject."""
    DESCRIPTION = (r"(?:the|this|my|our|your|his|her|their)(?= (?-i:[a-z]))",)
    SHARE = (
        r"(?:per ?cent|half|third|quarter|\d+(?= ?% of))"
        r"(?= ?%? of (?:the|their|his|her|its|your)\b)",
    )
    """A part of another amount."""
    VAGUE = (
        r"(?<!at )(?<!the )most(?! \w+(?:ed|ous|ful|ive|ant|ent|ar)\b)|(?<!as )(?<!how )many",
        r"few|usually|often|generally|typically|normally|mostly|rarely|seldom|probably|sometimes",
        r"tends? to|approximately|roughly|almost|nearly",
    )
    UNNAMED = (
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
    """Stands for logic, or for nothing, and so needs no name in a formula."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(self.value)})\b", re.IGNORECASE)
