"""The terms of a match, in words."""

from chatbot.refusal import N_
from chatbot.rules.clock import Clock, Per
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import Margin
from chatbot.ui.language import Translator
from chatbot.ui.text import Text, join, lines

VARIANT_NAMES = {"backgammon": N_("Backgammon")}

_MARGINS = {
    Margin.SINGLE: N_("single game"),
    Margin.GAMMON: N_("gammon"),
    Margin.BACKGAMMON: N_("backgammon"),
}


def describe_terms(_: Translator, terms: Terms) -> Text:
    rules = terms.rules
    rated = _("rated") if terms.rated else _("unrated")
    game = join([_(VARIANT_NAMES[rules.variant.name]), length(_, rules), rated], " · ")
    return lines(game, join(_options(_, rules), " · "), _clock(_, terms.clock))


def length(_: Translator, rules: Ruleset) -> Text:
    return _.plural("{n}-point match", "{n}-point match", rules.length)


def points(_: Translator, count: int) -> Text:
    return _.plural("{n} point", "{n} points", count)


def margin_name(_: Translator, rules: Ruleset, margin: Margin) -> Text:
    return _(_MARGINS[margin])


def _options(_: Translator, rules: Ruleset) -> list[Text]:
    if rules.length == 1:
        return []
    return [_("Cube up to {limit}", limit=rules.max_cube), _("Crawford rule")]


def _clock(_: Translator, clock: Clock) -> Text:
    time = _.duration(clock.seconds)
    if clock.per is Per.STEP:
        return _("Clock: {time} to roll or answer, and for each checker move", time=time)
    return _("Clock: {time} for each decision", time=time)
