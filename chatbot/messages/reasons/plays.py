"""The facts about a checker play, in words. Each is a clause whose subject is the best play."""

from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.messages.language import Translator
from chatbot.messages.reasons.figures import shares
from chatbot.messages.text import Text, join
from chatbot.refusal import N_
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import NARDE, TAVLA

_CLAUSES = {
    Kind.HITS: N_("hits on {points}"),
    Kind.HITS_ELSEWHERE: N_(
        "hits on the {best}-point rather than the {played}-point, which sets the opponent further "
        "back"
    ),
    Kind.SHOTS: N_("cuts the opponent's shots from {played} to {best} rolls in 36"),
    Kind.COSTLY_SHOTS: N_(
        "cuts the shots at blots outside the opponent's home from {played} to {best} rolls in 36"
    ),
    Kind.BLOTS: N_("leaves fewer blots that can be hit: {best}, not {played}"),
    Kind.PIPS_AT_RISK: N_("loses fewer pips if a blot is hit: {best} at most, not {played}"),
    Kind.AWKWARD_ROLLS: N_(
        "is safer next turn, when {best} of the 36 rolls would leave a blot, not {played}"
    ),
    Kind.CLEARS_POINT: N_("clears {points}, the last one, on the way home"),
    Kind.MAKES_POINT: N_("makes {points}"),
    Kind.KEEPS_POINT: N_("keeps {points}"),
    Kind.BETTER_POINT: N_("makes the {best}-point, which is worth more than the {played}-point"),
    Kind.ENTRY: N_("keeps the opponent on the bar with {best} rolls in 36, not {played}"),
    Kind.PRIME: N_("blocks the opponent with {best} points in a row, from {first} to {last}"),
    Kind.STARTS_POINT: N_("puts a checker on {points}, ready to make that point next"),
    Kind.BUILDERS: N_("aims spare checkers at {points} from more places: {best}, not {played}"),
    Kind.ATTACKERS: N_("has more checkers in or near home for the attack: {best}, not {played}"),
    Kind.UNSTACKS: N_("leaves {best} checkers on the crowded {first}-point, not {played}"),
    Kind.BURIED: N_(
        "puts fewer checkers out of play on the 1-point and 2-point: {best}, not {played}"
    ),
    Kind.MAKES_ANCHOR: N_("makes an anchor, a safe base for the back checkers, on {points}"),
    Kind.KEEPS_ANCHOR: N_("keeps the anchor on {points}, a safe base for the back checkers"),
    Kind.BETTER_ANCHOR: N_(
        "holds an anchor on the {best}-point, which is harder to block than the {played}-point"
    ),
    Kind.ESCAPES: N_("runs from the back, leaving {best} there instead of {played}"),
    Kind.SPLITS: N_(
        "splits the back checkers to {points}, for more ways to make a forward anchor or escape"
    ),
    Kind.STEPS_UP: N_("moves the last checker up to the {best}-point, closer to escaping"),
    Kind.STAYS_BACK: N_("stays back on {points} to wait for a hit, being behind in the race"),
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
        "keeps more moves for next turn: {best} of the 36 rolls cannot be played in full, "
        "instead of {played}"
    ),
    Kind.PASSES_BLOCK: N_(
        "gets past the opponent's block from {first} to {last}, leaving {best} behind it "
        "instead of {played}"
    ),
    Kind.SPREADS: N_("holds more points in the opponent's way: {best}, not {played}"),
    Kind.OFF: N_("bears off more checkers: {best}, not {played}"),
    Kind.OUTSIDE: N_("brings more checkers home, leaving {best} outside instead of {played}"),
    Kind.PIPS_TO_HOME: N_(
        "wastes less of the roll: bringing every checker home takes {pips} more, not {played}"
    ),
    Kind.FINISHING_ROLLS: N_("finishes next turn with {best} of the 36 rolls, not {played}"),
    Kind.FILLS_GAP: N_("leaves no gap on {points}, so fewer dice miss in bearing off"),
    Kind.WINS_GAMMONS: N_("wins a gammon in {best} of games, not {played}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a gammon from {played} to {best}"),
}
_MARS_CLAUSES = {
    Kind.WINS_GAMMONS: N_("wins a mars in {best} of games, not {played}"),
    Kind.SAVES_GAMMONS: N_("cuts the risk of losing a mars from {played} to {best}"),
}
_CLAUSES_FOR_NONE = {
    Kind.SHOTS: N_("leaves no shot, where the other play can be hit by {played} of the 36 rolls"),
    Kind.COSTLY_SHOTS: N_(
        "leaves no shot outside the opponent's home, where the other play leaves {played} in 36"
    ),
    Kind.AWKWARD_ROLLS: N_(
        "is safe next turn too, where the other play would leave a blot with {played} of the 36 "
        "rolls"
    ),
    Kind.BURIED: N_("puts no checker out of play on the 1-point or 2-point"),
    Kind.ESCAPES: N_("gets every back checker out of the opponent's home"),
    Kind.PASSES_BLOCK: N_("gets every checker past the opponent's block from {first} to {last}"),
    Kind.OUTSIDE: N_("brings every checker home, ready to bear off"),
    Kind.PIPS_TO_HOME: N_("brings every checker home, ready to bear off"),
}
"""For a fact whose figure for the best play is 0."""
_CONCESSIONS = {
    Kind.SHOTS: N_("That is worth the risk of {played} shots in 36 instead of {best}."),
    Kind.COSTLY_SHOTS: N_(
        "That is worth the risk of {played} shots in 36 outside the opponent's home, instead of "
        "{best}."
    ),
    Kind.HITS: N_("That is worth more than hitting on {points}."),
    Kind.MAKES_POINT: N_("That is worth more than making {points}."),
    Kind.KEEPS_POINT: N_("That is worth giving up {points}."),
    Kind.MAKES_ANCHOR: N_("That is worth more than an anchor on {points}."),
    Kind.KEEPS_ANCHOR: N_("That is worth more than an anchor on {points}."),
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
