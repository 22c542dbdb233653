"""Choosing the computer's level."""

from collections.abc import Mapping

from chatbot.analysis.levels import AskedLevel, Engine, Level, PrLevel
from chatbot.match.views.analysis import ENGINE_NAMES
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style, in_rows
from chatbot.messages.term_names import LEVEL_NAMES, SPARRING_NAMES, describe_terms
from chatbot.messages.terms import write_rules, write_terms
from chatbot.messages.text import Bold, Text, lines
from chatbot.rules.clock import UNTIMED
from chatbot.rules.terms import Terms


def levels_screen(_: Translator, terms: Terms, engines: Mapping[Level, Engine]) -> Screen:
    """Draw the menu of levels. `terms` are those chosen in the `/play` menu that led here."""
    rules = terms.rules
    names = {level: _.label(name) for level, name in (SPARRING_NAMES | LEVEL_NAMES).items()}
    text = lines(
        Bold(_.label("Play the computer")),
        describe_terms(_, Terms(rules, UNTIMED, rated=False)),
        _("These make mistakes as people do. A lower PR is stronger."),
        *((Bold(names[level]), " – ", *_sparring_strength(_, level)) for level in SPARRING_NAMES),
        _("These play by a method of their own."),
        *((Bold(names[level]), " – ", *_(ENGINE_NAMES[engines[level]])) for level in Level),
    )
    starts = [
        button(name, "computer", words=f"{level} {write_rules(rules)}", style=Style.PRIMARY)
        for level, name in names.items()
    ]
    back = button(_.label("Back"), "play", words=write_terms(terms))
    adaptive, sparring, others = starts[:1], starts[1 : -len(Level)], starts[-len(Level) :]
    return Screen(text, (tuple(adaptive), *in_rows(sparring, 2), *in_rows([*others, back], 3)))


def _sparring_strength(_: Translator, level: AskedLevel) -> Text:
    if isinstance(level, PrLevel):
        return (f"PR {level.pr}",)
    return _("as well as you have played lately")
