"""A guess at whether a word is a verb, an adjective or a noun. It only affects how a read-back reads."""

from typing import Literal

_VERBS = frozenset(
    """accept access admire agree allow answer appear apply approve argue arrive ask attack attend
    avoid bake bark beat become begin believe belong bite blame bloom borrow break breathe bring
    build burn buy call cancel carry catch cause celebrate change chase cheat check choose climb
    collect come compete complain connect consist consume contain cook create cry dance defeat
    deliver depend describe design destroy develop die direct dislike divide do draw dream drink
    drive earn eat employ enjoy enter envy exceed exercise exist fail fall fear feed feel fight find
    finish fly follow forget get give glow go greet grow hate have hear help hibernate hire hit hold
    hunt improve include introduce invite join jump keep kick kill know lack laugh lay lead learn
    leave lend lie like listen live lock look lose love make manage marry meet melt migrate miss
    move need obey occur offer operate owe own paint participate pass pay perform play praise prefer
    prepare produce protect provide publish pull push qualify rain reach read receive reduce refuse
    reject remember rent repair reply report represent require respect retire return ride run save
    say see sell send serve share shine sign sing sit sleep smile smoke snore snow speak spend stand
    start stay steal stop study submit succeed supervise support survive swim take talk teach tell
    think throw touch train travel trust try understand use visit vote wait walk want wash watch
    wear weigh win work write""".split()  # noqa: SIM905
)
_ADJECTIVES = frozenset(
    """absent afraid alive asleep awake aware bad big bitter black blind blue bold born brave bright
    broken brown calm cheap clean clear clever cold complete cool correct cruel current dark dead
    deep different difficult dull eager early efficient empty even extinct fair false fast fat
    fierce fit flat free fresh full gentle good gray great green grey hard hidden high honest hot
    huge human ill impatient important incomplete innocent intelligent kind known large late light
    long loud low mad mortal narrow new nice odd offline old online open paid patient perfect pink
    polite poor popular present prime private proud public purple quick quiet rare raw real red rich
    ripe rough round rude sad safe secure senior sharp short sick silent simple slow small smart
    smooth soft sold solid sour strong stupid sweet tall tame thick thin true unsafe urgent valid
    warm weak wet white wide wild wise written wrong yellow young""".split()  # noqa: SIM905
)
_ADJECTIVE_ENDINGS = (
    *("ous", "ful", "less", "able", "ible", "ive", "ical", "ional", "egal", "tic", "ish", "ed"),
    *("ly", "ry", "py", "vy", "zy", "sy", "thy", "ky", "ny", "lty"),
)
_NOUNS = frozenset(
    """bed bunny butterfly city company country delivery detective entry factory family fish library
    penny pony puppy relative secretary seed story table vegetable""".split()  # noqa: SIM905
)


def word_class(word: str) -> Literal["verb", "adjective", "noun"]:
    if word in _VERBS:
        return "verb"
    if word in _ADJECTIVES or (word.endswith(_ADJECTIVE_ENDINGS) and word not in _NOUNS):
        return "adjective"
    return "noun"


def base_form(word: str) -> str:
    """`flies` gives `fly`. A word that is no known verb stays as it is."""
    forms = ("have" if word == "has" else word, word[:-1], word[:-2], word[:-3] + "y")
    return next((form for form in forms if form in _VERBS and word.endswith("s")), word)


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb.endswith("y") and verb[-2:-1] not in "aeou" else verb + "s"
