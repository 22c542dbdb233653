"""Choosing the computer's level."""

from collections.abc import Mapping

from chatbot.analysis.levels import Engine, Level
from chatbot.match.views.analysis import ENGINE_NAMES
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style, in_rows
from chatbot.messages.term_names import LEVEL_NAMES, describe_terms
from chatbot.messages.terms import write_rules, write_terms
from chatbot.messages.text import Bold, lines
from chatbot.rules.clock import UNTIMED
from chatbot.rules.terms import Terms


def levels_screen(_: Translator, terms: Terms, engines: Mapping[Level, Engine]) -> Screen:
    """Draw the menu of levels. `terms` are those chosen in the `/play` menu that led here."""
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
