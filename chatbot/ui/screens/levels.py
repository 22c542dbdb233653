"""Choosing the computer's level."""

from collections.abc import Mapping

from chatbot.analysis.levels import Engine, Level
from chatbot.rules.clock import UNTIMED
from chatbot.rules.terms import Terms
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, Style, in_rows
from chatbot.ui.screens.analysis import ENGINE_NAMES
from chatbot.ui.screens.terms import LEVEL_NAMES, describe_terms
from chatbot.ui.terms import write_rules, write_terms
from chatbot.ui.text import Bold, lines


def levels_screen(_: Translator, terms: Terms, engines: Mapping[Level, Engine]) -> Screen:
    """`terms` are those of the card that it was reached from."""
    rules = terms.rules
    names = {level: _.label(LEVEL_NAMES[level]) for level in Level}
    text = lines(
        Bold(_.label("Play the computer")),
        describe_terms(_, Terms(rules, UNTIMED, rated=False)),
        *((Bold(names[level]), " – ", *_(ENGINE_NAMES[engines[level]])) for level in Level),
    )
    starts = [
        button(names[level], "computer", words=f"{level} {write_rules(rules)}", style=Style.PRIMARY)
        for level in Level
    ]
    back = button(_.label("Back"), "play", words=write_terms(terms))
    return Screen(text, in_rows([*starts, back], 3))
