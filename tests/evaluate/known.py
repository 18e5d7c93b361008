"""Tiny files in the shapes of the published sets, and the right formula of each sentence."""

from pathlib import Path

DATA = Path(__file__).with_name("data")

FORMULAS = {
    "All otters swim.": "∀x (Otter(x) → Swim(x))",
    "All larks sing.": "∀x (Lark(x) → Sing(x))",
    "Some otter sings.": "∃x (Otter(x) ∧ Sing(x))",
    "Pip is an otter.": "Otter(pip)",
    "Pip swims.": "Swim(pip)",
    "Pip does not swim.": "¬Swim(pip)",
    "Pip sings.": "Sing(pip)",
    "Lux is a lark.": "Lark(lux)",
    "Lux sings.": "Sing(lux)",
    "Ada is calm.": "Calm(ada)",
    "Ada is not shy.": "¬Shy(ada)",
    "Ada is wise.": "Wise(ada)",
    "Ada is shy.": "Shy(ada)",
    "Bo is tall.": "Tall(bo)",
    "Bo is calm.": "Calm(bo)",
    "If someone is calm, then he is wise and shy.": "∀x (Calm(x) → Wise(x) ∧ Shy(x))",
    "If there is someone who is wise, then Bo is not tall.": "∃x Wise(x) → ¬Tall(bo)",
}


class Lookup:
    """A translator that is right but for `changes`, and keeps what it was asked."""

    def __init__(self, changes=()):
        self.answers = FORMULAS | dict(changes)
        self.asked = []

    def __call__(self, text):
        self.asked.append(text)
        answer = self.answers.get(text)
        if isinstance(answer, BaseException):
            raise answer
        return answer
