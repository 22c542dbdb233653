"""The terms of a match, in words."""

from chatbot.analysis.levels import ADAPTIVE, AskedLevel, Level, PrLevel
from chatbot.messages.language import Translator
from chatbot.messages.text import Text, join, lines
from chatbot.refusal import N_
from chatbot.rules.clock import CASUAL, DAILY, LIVE, TOURNAMENT, UNTIMED, Clock, Per
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import NARDE, TAVLA, Margin

VARIANT_NAMES = {
    "backgammon": N_("Backgammon"),
    "nackgammon": N_("Nackgammon"),
    "tavla": N_("Tavla"),
    "narde": N_("Long narde"),
}

SPARRING_NAMES: dict[AskedLevel, str] = {
    ADAPTIVE: N_("My level"),
    PrLevel.of(25): N_("Learner"),
    PrLevel.of(12): N_("Amateur"),
    PrLevel.of(8): N_("Club player"),
    PrLevel.of(5): N_("Champion"),
}
"""The levels by PR that the menu offers."""
LEVEL_NAMES = {
    Level.EASY: N_("Easy"),
    Level.MEDIUM: N_("Medium"),
    Level.HARD: N_("Hard"),
    Level.EXPERT: N_("Expert"),
    Level.MASTER: N_("Master"),
}

CLOCK_NAMES = {CASUAL: N_("casual clock"), TOURNAMENT: N_("tournament clock"), DAILY: N_("daily")}
"""The default clock is never named."""

RULE_NAMES: dict[tuple[str, object], str] = {
    ("crawford", True): N_("Crawford rule"),
    ("crawford", False): N_("no Crawford rule"),
    ("holland", True): N_("Holland rule"),
    ("max_cube", None): N_("no cube limit"),
    ("jacoby", True): N_("Jacoby rule"),
    ("jacoby", False): N_("no Jacoby rule"),
    ("beavers", True): N_("beavers"),
    ("beavers", False): N_("no beavers"),
    ("triples", True): N_("a koks counts 3"),
    ("triples", False): N_("no koks"),
    ("hit_and_run", False): N_("no hit-and-run"),
    ("last_roll", True): N_("last roll"),
    ("pass_block", True): N_("six-block in passing"),
}
"""By a field of `Ruleset` and its value."""

_MARGINS = (N_("single game"), N_("gammon"), N_("backgammon"))
_EASTERN_MARGINS = (N_("single game"), N_("mars"), N_("koks"))


def terms_line(_: Translator, terms: Terms) -> Text:
    """Give the game, the length and whatever differs from the defaults, in words that can be typed.

    Sessions and untimed matches are never rated, so they are not called unrated.
    """
    rules, defaults = terms.rules, Ruleset()
    is_unrated = not (terms.rated or rules.is_session or terms.clock == UNTIMED)
    options = (
        _(name)
        for (field, value), name in RULE_NAMES.items()
        if getattr(rules, field) == value != getattr(defaults, field)
    )
    rating = _("unrated") if is_unrated else ()
    return join([heading(_, rules), rating, *options, _clock_name(_, terms.clock)], " · ")


def _clock_name(_: Translator, clock: Clock) -> Text:
    if clock in (LIVE, UNTIMED):
        return ()
    if clock in CLOCK_NAMES:
        return _(CLOCK_NAMES[clock])
    times = filter(None, (clock.seconds, clock.fixed_reserve))
    return join((_.duration(time, is_exact=True) for time in times), " + ")


def describe_terms(_: Translator, terms: Terms) -> Text:
    """Give the terms in full: a line each for the match, its rules and its clock, if it has any."""
    rules = terms.rules
    rated = _("rated") if terms.rated else _("unrated")
    game = join([heading(_, rules), rated], " · ")
    return lines(game, join(_options(_, rules), " · "), clock_line(_, terms))


def heading(_: Translator, rules: Ruleset) -> Text:
    return join([_(VARIANT_NAMES[rules.variant.name]), length_name(_, rules)], " · ")


def length_name(_: Translator, rules: Ruleset) -> Text:
    if rules.is_session:
        return _("session")
    return _.plural("{n}-point match", "{n}-point match", rules.length)


def points(_: Translator, count: int) -> Text:
    return _.plural("{n} point", "{n} points", count)


def margin_name(_: Translator, rules: Ruleset, margin: Margin) -> Text:
    return _((_EASTERN_MARGINS if rules.variant in (TAVLA, NARDE) else _MARGINS)[margin - 1])


def _options(_: Translator, rules: Ruleset) -> list[Text]:
    def names(*fields: str) -> list[Text]:
        settings = ((field, getattr(rules, field)) for field in fields)
        return [_(RULE_NAMES[setting]) for setting in settings if setting in RULE_NAMES]

    if rules.variant is NARDE:
        return [_("a mars counts 2"), *names("triples", "last_roll", "pass_block")]
    if rules.variant is TAVLA:
        return [_("a mars counts 2"), *names("hit_and_run")]
    if not rules.has_cube:
        return []
    cube = _("Cube up to {limit}", limit=rules.max_cube) if rules.max_cube else _("No cube limit")
    fields = ("jacoby", "beavers") if rules.is_session else ("crawford", "holland")
    return [cube, *names(*fields)]


def clock_line(_: Translator, terms: Terms) -> Text:
    """Say how much time the clock allows. The text is empty for an untimed match."""
    clock = terms.clock
    if clock == UNTIMED:
        return ()
    time = _.duration(clock.seconds, is_exact=True)
    if seconds := clock.full_reserve(terms.rules.length):
        reserve = _.duration(seconds, is_exact=True)
        return _("Clock: {time} a turn, then a reserve of {reserve}", time=time, reserve=reserve)
    if clock.warns_first:
        return _("Clock: {time} for each decision; a player's first timeout only warns", time=time)
    if clock.per is Per.TURN:
        return _("Clock: {time} a turn", time=time)
    if clock.per is Per.STEP and not terms.rules.has_cube:
        return _("Clock: {time} for each checker move", time=time)
    if clock.per is Per.STEP:
        return _("Clock: {time} to roll or answer a double, and for each checker move", time=time)
    return _("Clock: {time} for each decision", time=time)
