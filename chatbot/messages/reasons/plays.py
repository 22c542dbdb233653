"""The facts about a checker play, in words. Each is a clause whose subject is the best play."""

from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.messages.language import Translator
from chatbot.messages.reasons.figures import shares
from chatbot.messages.text import Text, join
from chatbot.refusal import N_
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import NARDE, TAVLA

_CLAUSES = {
    Kind.HITS: N_("hits on {points}, setting the opponent back {pips}"),
    Kind.HITS_ELSEWHERE: N_(
        "hits on the {best}-point rather than the {played}-point, which sets the opponent further back"
    ),
    Kind.SHOTS: N_("leaves fewer shots: {best} of the opponent's 36 rolls can hit, not {played}"),
    Kind.COSTLY_SHOTS: N_(
        "leaves fewer shots: back checkers aside, {best} of the 36 rolls can hit, not {played}"
    ),
    Kind.BACK_SHOTS: N_(
        "leaves the back checkers safer: {best} of the 36 rolls can hit them, not {played}"
    ),
    Kind.BLOTS: N_("leaves fewer blots that can be hit: {best}, not {played}"),
    Kind.PIPS_AT_RISK: N_("loses fewer pips if a blot is hit: {best} at most, not {played}"),
    Kind.AWKWARD_ROLLS: N_(
        "is safer next turn, when {best} of the 36 rolls would leave a blot, not {played}"
    ),
    Kind.CLEARS_POINT: N_("clears its rearmost point, the {first}-point, while that can be done"),
    Kind.MAKES_POINT: N_("makes {points}"),
    Kind.KEEPS_POINT: N_("keeps {points}"),
    Kind.BETTER_POINT: N_("makes the {best}-point, which is worth more than the {played}-point"),
    Kind.ENTRY: N_("keeps the opponent on the bar with {best} of the 36 rolls, not {played}"),
    Kind.PRIME: N_("blocks the opponent with {best} points in a row, from {first} to {last}"),
    Kind.STARTS_POINT: N_("puts a checker on the {first}-point, ready to make that point next"),
    Kind.BUILDERS: N_(
        "prepares to make the {first}-point, with spare checkers aimed at it from more points: {best}, not {played}"
    ),
    Kind.UNSTACKS: N_(
        "makes use of the crowded {first}-point, leaving {best} checkers there instead of {played}"
    ),
    Kind.BURIED: N_(
        "wastes fewer checkers deep in the home, on points 1 and 2: {best}, not {played}"
    ),
    Kind.PASSED_POINT: N_(
        "keeps more checkers in play for the open {first}-point, with {best} past it instead of {played}"
    ),
    Kind.MAKES_ANCHOR: N_(
        "makes an anchor on the {first}-point, a safe base for the back checkers"
    ),
    Kind.KEEPS_ANCHOR: N_(
        "keeps the anchor on the {first}-point, a safe base for the back checkers"
    ),
    Kind.BETTER_ANCHOR: N_(
        "holds an anchor on the {best}-point, which is harder to block than the {played}-point"
    ),
    Kind.ESCAPES: N_(
        "gets on with freeing the back checkers, leaving {best} at the back instead of {played}"
    ),
    Kind.SPLITS: N_("spreads the back checkers over {points}, for more ways to move up or escape"),
    Kind.REACHES_EDGE: N_(
        "moves up to the {best}-point, from which a 6 jumps the opponent's block"
    ),
    Kind.LESS_BLOCKED: N_(
        "has a back checker on the {first}-point rather than the {last}-point, where fewer dice are blocked: {best}, not {played}"
    ),
    Kind.STAYS_BACK: N_("stays back on the {first}-point to wait for a hit, being {pips} behind"),
    Kind.BREAKS_CONTACT: N_(
        "gets past the last opposing checker while ahead in the race by {pips}"
    ),
    Kind.KEEPS_CONTACT: N_("keeps the chance of a hit, instead of racing from {pips} behind"),
    Kind.HEAD: N_("takes a checker off the head, so that fewer can be shut in there"),
    Kind.BLOCKS_HEAD: N_("holds {points}, in the way of the checkers on the opponent's head"),
    Kind.HEAD_LANDING: N_("holds {points}, where the checkers still on the head can land"),
    Kind.THEIR_BLOCKED_ROLLS: N_(
        "leaves the opponent unable to play {best} of the 36 rolls in full, instead of {played}"
    ),
    Kind.OWN_BLOCKED_ROLLS: N_(
        "keeps more moves for next turn: {best} of the 36 rolls cannot be played in full, instead of {played}"
    ),
    Kind.PASSES_BLOCK: N_(
        "gets past the opponent's block from {first} to {last}, leaving {best} behind it instead of {played}"
    ),
    Kind.BLOCKS_MORE: N_(
        "holds the {first}-point rather than the {last}-point, blocking a move for more of the opponent's checkers: {best}, not {played}"
    ),
    Kind.LEAVES_TRAP: N_(
        "moves a checker off the {first}-point, where {best} of its 6 moves are blocked"
    ),
    Kind.LAST_CHECKER: N_(
        "leaves no straggler on the {played}-point: its last checker is on the {best}-point"
    ),
    Kind.SPREADS: N_("holds more points in the opponent's way: {best}, not {played}"),
    Kind.OFF: N_("bears off more checkers: {best}, not {played}"),
    Kind.OUTSIDE: N_("brings more checkers home, leaving {best} outside instead of {played}"),
    Kind.PIPS_TO_HOME: N_(
        "wastes less of the roll: bringing every checker home takes another {pips}, not {played}"
    ),
    Kind.FINISHING_ROLLS: N_("finishes next turn with {best} of the 36 rolls, not {played}"),
    Kind.FILLS_GAP: N_("leaves no gap on the {first}-point, so fewer dice miss in bearing off"),
    Kind.WINS_GAMMONS: N_("wins a gammon in {best} of games, not {played}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a gammon from {played} to {best}"),
    Kind.SAVES_TRIPLES: N_(
        "cuts the risk of losing a backgammon, which counts triple, from {played} to {best}"
    ),
}
_MARS_CLAUSES = {
    Kind.WINS_GAMMONS: N_("wins a mars in {best} of games, not {played}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a mars from {played} to {best}"),
    Kind.SAVES_TRIPLES: N_("cuts the risk of losing a koks from {played} to {best}"),
}
_CLAUSES_FOR_NONE = {
    Kind.SHOTS: N_("leaves no shot, where the other play can be hit by {played} of the 36 rolls"),
    Kind.AWKWARD_ROLLS: N_(
        "is safe next turn too, when the other play would leave a blot with {played} of the 36 rolls"
    ),
    Kind.BURIED: N_("wastes no checker deep in the home, on point 1 or 2"),
    Kind.PASSED_POINT: N_(
        "moves no checker past the open {first}-point, so all can still help to make it"
    ),
    Kind.ESCAPES: N_("frees the last of the back checkers"),
    Kind.OWN_BLOCKED_ROLLS: N_(
        "leaves every roll playable in full next turn, where the other play spoils {played} of the 36"
    ),
    Kind.PASSES_BLOCK: N_("gets every checker past the opponent's block from {first} to {last}"),
    Kind.OUTSIDE: N_("brings every checker home, ready to bear off"),
    Kind.PIPS_TO_HOME: N_("brings every checker home, ready to bear off"),
}
"""For a fact whose figure for the best play is 0."""
_CONCESSIONS = {
    Kind.SHOTS: N_("That is worth the risk of {played} shots in 36 instead of {best}."),
    Kind.COSTLY_SHOTS: N_(
        "That is worth the risk of {played} shots in 36 instead of {best}, back checkers aside."
    ),
    Kind.BACK_SHOTS: N_("That is worth leaving the back checkers more open to a hit."),
    Kind.HITS: N_("That is worth more than hitting on {points}."),
    Kind.PRIME: N_("That is worth having a shorter block."),
    Kind.MAKES_POINT: N_("That is worth more than making {points}."),
    Kind.KEEPS_POINT: N_("That is worth giving up {points}."),
    Kind.MAKES_ANCHOR: N_("That is worth more than making an anchor on the {first}-point."),
    Kind.KEEPS_ANCHOR: N_("That is worth giving up the anchor on the {first}-point."),
    Kind.HEAD: N_("That matters more than taking a checker off the head."),
    Kind.OFF: N_("That is worth bearing off fewer checkers."),
}


def play_sentences(_: Translator, explanation: Explanation, rules: Ruleset) -> Text:
    facts, concession = explanation.facts, explanation.concession
    if not facts:
        return _("The difference is positional: no single feature explains it.")
    if not explanation.is_specific:
        best, played = shares(facts[0].best, facts[0].played)
        return _(
            "No single feature explains it, but the best play wins {best} of games, not {played}.",
            best=best,
            played=played,
        )
    first, *more = (_clause(_, fact, rules) for fact in facts)
    if concession and more:
        opening = _("The best play {first}; it also {second}.", first=first, second=more[0])
    else:
        opening = _("The best play {first}.", first=first)
    if concession:
        return join([opening, _(_CONCESSIONS[concession.kind], **_fields(_, concession))], " ")
    return join([opening, *(_("It also {second}.", second=second) for second in more)], " ")


def _clause(_: Translator, fact: Fact, rules: Ruleset) -> Text:
    clauses = _CLAUSES | (_CLAUSES_FOR_NONE if fact.best == 0 else {})
    if rules.variant in (TAVLA, NARDE):
        clauses |= _MARS_CLAUSES
    return _(clauses[fact.kind], **_fields(_, fact))


def _fields(_: Translator, fact: Fact) -> dict[str, object]:
    if fact.kind in _MARS_CLAUSES:
        return dict(zip(("best", "played"), shares(fact.best, fact.played), strict=True))
    fields: dict[str, object] = {"best": fact.best, "played": fact.played}
    fields["pips"] = _.plural("{n} pip", "{n} pips", int(fact.best))
    if points := fact.points:
        fields |= {"points": _point_names(_, points), "first": points[0], "last": points[-1]}
    return fields


def _point_names(_: Translator, points: tuple[int, ...]) -> Text:
    *others, last = points
    if not others:
        return _("the {point}-point", point=last)
    return _("points {others} and {last}", others=", ".join(map(str, others)), last=last)
