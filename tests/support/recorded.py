"""Translations written down beforehand, in place of a model: as a function, and on loopback."""

import json
import re

from code4logic.logic.syntax.parser import parse
from code4logic.program.writer import to_compact
from code4logic.translate.results import Translation
from tests.support.endpoint import SMALL, Server


class Recorded:
    """Maps a sentence to a formula, or to a list of its readings. Any other is not translated."""

    def __init__(self, formulas):
        self.formulas = dict(formulas)
        self.asked = []
        self.contexts = {}

    def __call__(self, text, context):
        self.asked.append(text)
        self.contexts[text] = context
        if text not in self.formulas:
            return Translation(text, error="the reply is no program", failure="bad reply")
        given = self.formulas[text]
        first, *others = map(parse, [given] if isinstance(given, str) else given)
        return Translation(text, first, readings=tuple(others))

    def reply(self, prompt):
        text = json.loads(re.findall(r"^sentence = (.*)$", prompt, re.MULTILINE)[-1])
        self.asked.append(text)
        return to_compact(parse(self.formulas[text])) if text in self.formulas else "no idea("

    def server(self, **options):
        return Server(self.reply, **SMALL | options)
