"""The facts about a cube decision, each as a sentence."""

from chatbot.analysis.reasons.facts import Fact, Kind
from chatbot.messages.language import Translator
from chatbot.messages.reasons.figures import shares
from chatbot.messages.text import Text
from chatbot.refusal import N_
from chatbot.rules.match import Match

_SENTENCES = {
    Kind.TAKE: N_(
        "The doubled player wins {chance} of games and {needs}, so a drop gives up too much."
    ),
    Kind.DROP: N_("The doubled player wins only {chance} of games, but {needs}."),
    Kind.NEAR_TAKE_POINT: N_(
        "The doubled player wins {chance} of games and {needs}, which is too close for those "
        "figures alone to decide."
    ),
    Kind.CASH: N_(
        "The opponent wins only {chance} of games but {needs}, so a double should win the game "
        "at once."
    ),
    Kind.MARKET: N_(
        "The opponent wins {chance} of games and {needs}, so the time to double is now, before "
        "a good roll lets them drop."
    ),
    Kind.LAST_CHANCE: N_(
        "The opponent wins {chance} of games and {needs}, so they are on the edge of dropping, "
        "and waiting wastes the advantage."
    ),
    Kind.TOO_EARLY: N_(
        "It is too early to double: the opponent still wins {chance} of games, and {needs}."
    ),
    Kind.UNDERDOG: N_(
        "The opponent wins {chance} of games, so a double raises the stake in their favour."
    ),
    Kind.TOO_GOOD: N_(
        "The position is too good to double: the opponent should drop, while playing on wins a "
        "gammon in {chance} of games."
    ),
    Kind.FREE_DOUBLE: N_("Losing this game loses the match anyway, so a double risks nothing."),
    Kind.JACOBY: N_(
        "By the Jacoby rule a gammon, which comes in {chance} of games, counts only after a double."
    ),
    Kind.GAMMON_RISK: N_(
        "They need that much partly because they lose a gammon in {chance} of games."
    ),
    Kind.NO_REDOUBLE: N_(
        "They could never redouble, since the doubled game would already win them the match."
    ),
    Kind.GIVES_UP_CUBE: N_("Doubling also hands the cube to the opponent."),
    Kind.LAST_GAME: N_("Dropping loses the match, so a take risks nothing."),
    Kind.BEAVER: N_(
        "The doubled player wins {chance} of games, and with the cube has the better game, so a "
        "beaver gains by raising the stake again."
    ),
    Kind.NO_BEAVER: N_(
        "The doubled player wins {chance} of games: enough to take, but not to raise the stake "
        "again with a beaver."
    ),
}


def cube_sentence(_: Translator, fact: Fact, match: Match) -> Text:
    chance, needed = shares(fact.best, fact.played)
    if fact.kind is Kind.WINS:
        if match.game.doubled:
            return _("The doubled player wins {chance} of games.", chance=chance)
        return _("The player on roll wins {chance} of games.", chance=chance)
    if match.rules.is_session:
        needs = _("needs about {share} to take", share=needed)
    else:
        needs = _("needs about {share} to take at this score", share=needed)
    return _(_SENTENCES[fact.kind], chance=chance, needs=needs)
