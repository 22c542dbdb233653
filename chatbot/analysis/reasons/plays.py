"""Choosing the facts that explain a wrong checker play."""

from chatbot.analysis.reasons import back_checkers, building, hitting, narde, racing
from chatbot.analysis.reasons.facts import Explanation, Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import Outcome
from chatbot.analysis.topics import Topic, has_contact
from chatbot.rules.variants import NARDE

_FINDERS = racing.bearing_off, racing.bearing_in, racing.gammons
_NARDE_FINDERS = (
    narde.heads,
    narde.blocks,
    narde.spare_checkers,
    narde.getting_through,
    narde.blocked_rolls,
)
_BACKGAMMON_FINDERS = (
    hitting.hits,
    hitting.safety,
    hitting.coming_home,
    building.points,
    building.primes,
    building.spare_checkers,
    back_checkers.anchors,
    back_checkers.running,
    back_checkers.race,
)

_LEAST_WEIGHT = 0.02
_LEAST_SHARE = 1 / 4
"""The facts told must weigh this share of the loss."""
_LEAST_SECOND, _LEAST_SECOND_SHARE = 0.025, 0.4
"""A second fact must weigh this much, and this share of the first."""
_LARGEST_LOSS = 0.25
"""A larger loss asks no more of its facts: their weights are those of an average position."""
_LEAST_CONCESSION = 0.04
_CONCESSIONS = {
    Kind.SHOTS,
    Kind.COSTLY_SHOTS,
    Kind.BACK_SHOTS,
    Kind.HITS,
    Kind.HITS_IN_HOME,
    Kind.PRIME,
    Kind.MAKES_POINT,
    Kind.KEEPS_POINT,
    Kind.MAKES_ANCHOR,
    Kind.KEEPS_ANCHOR,
    Kind.HEAD,
    Kind.OFF,
}
_OVERLAPS = (
    {Kind.BURIED, Kind.PASSED_POINT},
    {Kind.PASSED_POINT, Kind.BUILDERS},
    {Kind.PASSES_BLOCK, Kind.LEAVES_TRAP, Kind.LAST_CHECKER},
    {Kind.SPLITS, Kind.REACHES_EDGE},
    {Kind.OFF, Kind.OUTSIDE, Kind.PIPS_TO_HOME},
    {Kind.BREAKS_CONTACT, Kind.SHOTS, Kind.COSTLY_SHOTS, Kind.BACK_SHOTS},
    {Kind.SPREADS, Kind.BLOCKS_HEAD, Kind.HEAD_LANDING},
    {Kind.KEEPS_ANCHOR, Kind.STAYS_BACK},
)
"""Facts that say much the same, so that only one of them is told."""
_FEW_WINS = 0.005


def explain_play(best: Outcome, played: Outcome, loss: float) -> Explanation:
    """Give the two weightiest facts for the best play, or the first and what the play gives up.

    Facts that are slight beside the loss, or beside what favours the other play, explain nothing.
    """
    pros, cons = findings(best, played), findings(played, best)
    told = pros[:1] + [each for each in pros[1:] if _adds_to(pros[0], each)][:1]
    if not told:
        return _without_a_cause(best, played)
    least = max(_LEAST_CONCESSION, _LEAST_SHARE * told[0].weight)
    conceded = [each for each in cons if each.fact.kind in _CONCESSIONS and each.weight >= least]
    needed = _LEAST_SHARE * min(loss, _LARGEST_LOSS)
    # A change in gammons is the engine's own figure, so it has allowed for both sides already.
    if cons and all(each.topic is not Topic.GAMMONS for each in told):
        needed = max(needed, cons[0].weight / (3 if cons[0] in conceded else 2))
    if sum(each.weight for each in told) < needed:
        return _without_a_cause(best, played)
    # What can be seen on the board comes before the gammons that follow from it.
    facts = tuple(each.fact for each in sorted(told, key=lambda each: each.topic is Topic.GAMMONS))
    concession = conceded[0].fact if conceded else None
    if told[0].topic is Topic.GAMMONS:
        concession = _more_wins(played, best) or concession
    return Explanation(told[0].topic, facts, concession)


def findings(one: Outcome, other: Outcome) -> list[Finding]:
    """Return what favours the first play over the second, the weightiest first."""
    variant = one.match.rules.variant
    in_contact = _NARDE_FINDERS if variant is NARDE else _BACKGAMMON_FINDERS
    finders = *(in_contact if has_contact(one.start, variant) else ()), *_FINDERS
    found = (each for find in finders for each in find(one, other))
    return sorted(
        (each for each in found if each.weight >= _LEAST_WEIGHT), key=lambda each: -each.weight
    )


def _without_a_cause(best: Outcome, played: Outcome) -> Explanation:
    wins = _more_wins(best, played)
    return Explanation(Topic.OTHER, (wins,) if wins else ())


def _more_wins(one: Outcome, other: Outcome) -> Fact | None:
    wins = Fact(Kind.WINS, one.chances.win, other.chances.win)
    return wins if wins.best - wins.played >= _FEW_WINS else None


def _adds_to(first: Finding, second: Finding) -> bool:
    """Return whether the second finding says something new, and weighs enough to be told."""
    kinds = {first.fact.kind, second.fact.kind}
    is_new = len(kinds) == 2 and not any(kinds <= overlap for overlap in _OVERLAPS)
    return is_new and second.weight >= max(_LEAST_SECOND, _LEAST_SECOND_SHARE * first.weight)
