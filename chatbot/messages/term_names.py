"""The terms of a match, in words."""

from chatbot.analysis.levels import Level
from chatbot.messages.language import Translator
from chatbot.messages.text import Text, join, lines
from chatbot.refusal import N_
from chatbot.rules.clock import UNTIMED, Per
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import NARDE, TAVLA, Margin

VARIANT_NAMES = {
    "backgammon": N_("Backgammon"),
    "nackgammon": N_("Nackgammon"),
    "tavla": N_("Tavla"),
    "narde": N_("Long narde"),
}

LEVEL_NAMES = {
    Level.EASY: N_("Easy"),
    Level.MEDIUM: N_("Medium"),
    Level.HARD: N_("Hard"),
    Level.EXPERT: N_("Expert"),
    Level.MASTER: N_("Master"),
}

_MARGINS = (N_("single game"), N_("gammon"), N_("backgammon"))
_EASTERN_MARGINS = (N_("single game"), N_("mars"), N_("koks"))


def describe_terms(_: Translator, terms: Terms) -> Text:
    rules = terms.rules
    rated = _("rated") if terms.rated else _("unrated")
    game = join([heading(_, rules), rated], " · ")
    return lines(game, join(_options(_, rules), " · "), clock_line(_, terms))


def terms_line(_: Translator, terms: Terms) -> Text:
    return heading(_, terms.rules)


def heading(_: Translator, rules: Ruleset) -> Text:
    return join([_(VARIANT_NAMES[rules.variant.name]), _length(_, rules)], " · ")


def _length(_: Translator, rules: Ruleset) -> Text:
    if rules.is_session:
        return _("session")
    return _.plural("{n}-point match", "{n}-point match", rules.length)


def points(_: Translator, count: int) -> Text:
    return _.plural("{n} point", "{n} points", count)


def margin_name(_: Translator, rules: Ruleset, margin: Margin) -> Text:
    return _((_EASTERN_MARGINS if rules.variant in (TAVLA, NARDE) else _MARGINS)[margin - 1])


def _options(_: Translator, rules: Ruleset) -> list[Text]:
    if not rules.has_cube:
        mars = () if rules.variant.has_cube else _("a mars counts 2")
        koks = _("a koks counts 3") if rules.triples else _("no koks")
        return [_("No cube"), mars, koks if rules.variant is NARDE else ()]
    cube = _("Cube up to {limit}", limit=rules.max_cube) if rules.max_cube else _("No cube limit")
    if rules.is_session:
        jacoby = _("Jacoby rule") if rules.jacoby else _("no Jacoby rule")
        return [cube, jacoby, _("beavers") if rules.beavers else _("no beavers")]
    crawford = _("Crawford rule") if rules.crawford else _("no Crawford rule")
    return [cube, crawford, _("Holland rule") if rules.holland else ()]


def clock_line(_: Translator, terms: Terms) -> Text:
    clock, rules = terms.clock, terms.rules
    if clock == UNTIMED:
        return _("No clock")
    time = _.duration(clock.seconds)
    if clock.reserve:
        reserve = _.duration(clock.reserve * rules.length)
        return _("Clock: {time} a turn, then a reserve of {reserve}", time=time, reserve=reserve)
    if clock.per is Per.TURN:
        return _("Clock: {time} a turn", time=time)
    if clock.per is Per.STEP:
        return _("Clock: {time} to roll or answer a double, and for each checker move", time=time)
    return _("Clock: {time} for each decision", time=time)
