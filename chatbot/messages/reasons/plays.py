"""The facts about a checker play, in words. Each is a clause whose subject is the best play."""

from collections import ChainMap

from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.messages.language import Translator
from chatbot.messages.reasons.figures import shares
from chatbot.messages.text import Text, join
from chatbot.refusal import N_
from chatbot.rules.variants import NARDE, TAVLA, Variant

_CLAUSES = {
    Kind.HITS: N_("hits on the {point}-point, setting the opponent back {pips}"),
    Kind.HITS_IN_HOME: N_(
        "hits on the {point}-point, so the opponent must first come in from the bar"
    ),
    Kind.HITS_ELSEWHERE: N_(
        "hits on the {best}-point rather than the {played}-point, which sets the opponent "
        "further back"
    ),
    Kind.SHOTS: N_("leaves fewer shots: {best} of the 36 rolls can hit, instead of {played}"),
    Kind.COSTLY_SHOTS: N_(
        "leaves fewer shots outside the opponent's home: {best} of the 36 rolls can hit there, "
        "instead of {played}"
    ),
    Kind.BACK_SHOTS: N_(
        "leaves fewer shots in the opponent's home: {best} of the 36 rolls can hit there, "
        "instead of {played}"
    ),
    Kind.BLOTS: N_("leaves fewer blots that can be hit: {best} instead of {played}"),
    Kind.PIPS_AT_RISK: N_(
        "risks less: a blot that is hit loses at most {pips}, instead of {played}"
    ),
    Kind.AWKWARD_ROLLS: N_(
        "makes next turn safer: {best} of the 36 rolls would leave a blot, instead of {played}"
    ),
    Kind.CLEARS_POINT: N_("clears its rearmost point, the {point}-point, which gets harder later"),
    Kind.MAKES_POINT: N_(
        "makes the {point}-point, and so holds {best} of its six home points instead of {played}"
    ),
    Kind.KEEPS_POINT: N_("keeps the {point}-point, which the other play gives up"),
    Kind.BETTER_POINT: N_("makes the {best}-point, which is more useful than the {played}-point"),
    Kind.ENTRY: N_(
        "makes it harder to come in from the bar: {best} of the 36 rolls fail, instead of {played}"
    ),
    Kind.PRIME: N_("has a longer block in the opponent's way: points {points} in a row"),
    Kind.STARTS_POINT: N_("puts a checker on the {point}-point, ready to make that point next"),
    Kind.BUILDERS: N_(
        "prepares to make the {point}-point, with spare checkers on {best} of the six points "
        "behind it instead of {played}"
    ),
    Kind.UNSTACKS: N_(
        "spreads its checkers better, leaving {best} on the crowded {point}-point instead of "
        "{played}"
    ),
    Kind.BURIED: N_(
        "puts fewer checkers out of play on points 1 and 2: {best} instead of {played}"
    ),
    Kind.PASSED_POINT: N_(
        "moves fewer checkers past the {point}-point, which is still to be made: {best} instead "
        "of {played}"
    ),
    Kind.MAKES_ANCHOR: N_(
        "makes an anchor on the {point}-point, a safe base for the back checkers"
    ),
    Kind.KEEPS_ANCHOR: N_(
        "keeps the anchor on the {point}-point, a safe base for the back checkers"
    ),
    Kind.BETTER_ANCHOR: N_(
        "holds an anchor on the {best}-point, which is harder to block than the {played}-point"
    ),
    Kind.ESCAPES: N_(
        "gets the back checkers moving, leaving {best} on points 18 to 24 instead of {played}"
    ),
    Kind.SPLITS: N_(
        "splits the back checkers over points {points}, for more ways to move up or escape"
    ),
    Kind.SPLITS_FOR_SHOT: N_(
        "splits the back checkers over points {points}, for more chances to hit"
    ),
    Kind.REACHES_EDGE: N_(
        "has a back checker on the {best}-point, from which a 6 jumps the opponent's block"
    ),
    Kind.STAYS_BACK: N_(
        "stays on the {point}-point for a chance to hit, being {pips} behind in the race"
    ),
    Kind.BREAKS_CONTACT: N_(
        "gets past the last opposing checker, with a lead of {pips} in the race"
    ),
    Kind.KEEPS_CONTACT: N_("keeps a chance to hit, instead of racing from {pips} behind"),
    Kind.HEAD: N_("takes more off the head, leaving {best} there instead of {played}"),
    Kind.BLOCKS_HEAD: N_("holds the {point}-point, in the way of the opponent's head"),
    Kind.HEAD_LANDING: N_("holds the {point}-point, where checkers from its own head can land"),
    Kind.THEIR_BLOCKED_ROLLS: N_(
        "blocks more of the opponent's rolls: {best} of the 36 cannot be played in full, instead "
        "of {played}"
    ),
    Kind.OWN_BLOCKED_ROLLS: N_(
        "keeps more moves for next turn: {best} of the 36 rolls cannot be played in full, "
        "instead of {played}"
    ),
    Kind.PASSES_BLOCK: N_(
        "leaves fewer checkers behind the opponent's block on points {points}: {best} instead of "
        "{played}"
    ),
    Kind.LEAVES_TRAP: N_(
        "moves a checker off the {point}-point, where {best} of its 6 moves are blocked"
    ),
    Kind.LAST_CHECKER: N_(
        "leaves no straggler on the {played}-point: its last checker is on the {best}-point"
    ),
    Kind.SPREADS: N_("holds more points in the opponent's way: {best} instead of {played}"),
    Kind.SPARES: N_(
        "has a spare checker, which can move without giving up its point, on more points outside "
        "the home: {best} instead of {played}"
    ),
    Kind.OFF: N_("bears off more checkers: {best} instead of {played}"),
    Kind.OUTSIDE: N_("brings more checkers home, leaving {best} outside instead of {played}"),
    Kind.PIPS_TO_HOME: N_(
        "wastes less of the roll: bringing every checker home takes another {pips} instead of "
        "{played}"
    ),
    Kind.FINISHING_ROLLS: N_("finishes next turn with {best} of the 36 rolls, instead of {played}"),
    Kind.FILLS_GAP: N_("leaves no gap on the {point}-point, so fewer dice miss in bearing off"),
    Kind.WINS_GAMMONS: N_("raises the chance of winning a gammon from {played} to {best}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a gammon from {played} to {best}"),
    Kind.SAVES_TRIPLES: N_(
        "cuts the risk of losing a backgammon, which counts triple, from {played} to {best}"
    ),
}
_MARS_CLAUSES = {
    Kind.WINS_GAMMONS: N_("raises the chance of winning a mars from {played} to {best}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a mars from {played} to {best}"),
    Kind.SAVES_TRIPLES: N_("cuts the risk of losing a koks from {played} to {best}"),
}
_CLAUSES_FOR_SEVERAL = {
    Kind.HITS: N_("puts more checkers on the bar, by hitting on points {points}"),
    Kind.MAKES_POINT: N_("makes points {points}"),
    Kind.KEEPS_POINT: N_("keeps points {points}, which the other play gives up"),
    Kind.BLOCKS_HEAD: N_("holds points {points}, in the way of the opponent's head"),
    Kind.HEAD_LANDING: N_("holds points {points}, where checkers from its own head can land"),
}
"""For a fact with more than one point."""
_CLAUSES_FOR_NONE = {
    Kind.SHOTS: N_("leaves no shot, while the other play can be hit by {played} of the 36 rolls"),
    Kind.COSTLY_SHOTS: N_(
        "leaves no shot outside the opponent's home, while the other play can be hit there by "
        "{played} of the 36 rolls"
    ),
    Kind.BACK_SHOTS: N_(
        "leaves no shot in the opponent's home, while the other play can be hit there by "
        "{played} of the 36 rolls"
    ),
    Kind.AWKWARD_ROLLS: N_(
        "stays safe next turn, when the other play would leave a blot with {played} of the 36 rolls"
    ),
    Kind.MAKES_POINT: N_("makes the {point}-point"),
    Kind.BURIED: N_("wastes no checker deep in the home, on point 1 or 2"),
    Kind.PASSED_POINT: N_("moves no checker past the {point}-point, which is still to be made"),
    Kind.ESCAPES: N_("brings the back checkers out, leaving none on points 18 to 24"),
    Kind.HEAD: N_("clears the head, so that no checker can be shut in there"),
    Kind.OWN_BLOCKED_ROLLS: N_(
        "can play every roll in full next turn, while the other play spoils {played} of the 36"
    ),
    Kind.PASSES_BLOCK: N_("leaves no checker behind the opponent's block on points {points}"),
    Kind.OUTSIDE: N_("brings every checker home, ready to bear off"),
    Kind.PIPS_TO_HOME: N_("brings every checker home, ready to bear off"),
}
"""For a fact whose figure for the best play is 0."""
_CONCESSIONS = {
    Kind.SHOTS: N_("That is worth the risk: {played} of the 36 rolls can hit, instead of {best}."),
    Kind.COSTLY_SHOTS: N_(
        "That is worth the risk: {played} of the 36 rolls can hit outside the opponent's home, "
        "instead of {best}."
    ),
    Kind.BACK_SHOTS: N_("That is worth leaving more shots in the opponent's home."),
    Kind.HITS: N_("That matters more than hitting on the {point}-point."),
    Kind.HITS_IN_HOME: N_("That matters more than hitting on the {point}-point."),
    Kind.PRIME: N_("That matters more than having a longer block."),
    Kind.MAKES_POINT: N_("That matters more than making the {point}-point."),
    Kind.KEEPS_POINT: N_("That is worth giving up the {point}-point."),
    Kind.MAKES_ANCHOR: N_("That matters more than making an anchor on the {point}-point."),
    Kind.KEEPS_ANCHOR: N_("That is worth giving up the anchor on the {point}-point."),
    Kind.HEAD: N_("That matters more than taking a checker off the head."),
    Kind.OFF: N_("That is worth bearing off fewer checkers."),
    Kind.WINS: N_("That is worth winning less often: {played} of games instead of {best}."),
}
"""Sentences for an advantage of the play that was made. Here `best` is that play's figure."""


def play_sentences(_: Translator, explanation: Explanation, variant: Variant) -> Text:
    facts, concession = explanation.facts, explanation.concession
    if not facts:
        return _("No single feature explains the difference.")
    if not explanation.is_specific:
        return _(
            "No single feature explains it, but the best play wins {best} of games instead of "
            "{played}.",
            **_fields(_, facts[0]),
        )
    first, *more = (_clause(_, fact, variant) for fact in facts)
    if concession and more:
        opening = _("The best play {first}; it also {second}.", first=first, second=more[0])
    else:
        opening = _("The best play {first}.", first=first)
    if concession:
        return join([opening, _(_CONCESSIONS[concession.kind], **_fields(_, concession))], " ")
    return join([opening, *(_("It also {second}.", second=second) for second in more)], " ")


def _clause(_: Translator, fact: Fact, variant: Variant) -> Text:
    clauses = ChainMap(
        _MARS_CLAUSES if variant in (TAVLA, NARDE) else {},
        _CLAUSES_FOR_SEVERAL if len(fact.points) > 1 else {},
        _CLAUSES_FOR_NONE if fact.best == 0 else {},
        _CLAUSES,
    )
    return _(clauses[fact.kind], **_fields(_, fact))


def _fields(_: Translator, fact: Fact) -> dict[str, object]:
    if fact.kind is Kind.WINS or fact.kind in _MARS_CLAUSES:
        best, played = shares(fact.best, fact.played)
        return {"best": best, "played": played}
    fields: dict[str, object] = {"best": fact.best, "played": fact.played}
    fields["pips"] = _.plural("{n} pip", "{n} pips", int(fact.best))
    if fact.points:
        *others, last = map(str, fact.points)
        fields["point"] = fact.points[0]
        fields["points"] = _("{others} and {last}", others=", ".join(others), last=last)
    return fields
