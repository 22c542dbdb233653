"""The facts about a cube decision, each as a sentence."""

from chatbot.analysis.reasons.facts import Fact, Kind
from chatbot.messages.language import Translator
from chatbot.messages.reasons.figures import shares
from chatbot.messages.text import Text
from chatbot.refusal import N_
from chatbot.rules.match import Match

_SENTENCES = {
    Kind.TAKE: N_("The doubled player wins {chance} of games, and {needs}."),
    Kind.DROP: N_("The doubled player wins only {chance} of games, and {needs}."),
    Kind.CASH: N_(
        "The opponent wins only {chance} of games and {needs}, so a double should end the game "
        "at once."
    ),
    Kind.MARKET: N_(
        "The opponent wins {chance} of games and {needs}: a turn later they may be able to drop, "
        "so this is the time to raise the stake."
    ),
    Kind.TOO_EARLY: N_(
        "It is too early to double: the opponent still wins {chance} of games, and {needs}."
    ),
    Kind.TOO_GOOD: N_(
        "The position is too good to double: the opponent would drop, while playing on wins a "
        "gammon in {chance} of games."
    ),
    Kind.FREE_DOUBLE: N_("Losing this game loses the match anyway, so a double risks nothing."),
    Kind.JACOBY: N_(
        "By the Jacoby rule a gammon, which comes in {chance} of games, counts only after a double."
    ),
    Kind.GAMMON_RISK: N_("That figure allows for their losing a gammon in {chance} of games."),
    Kind.GIVES_UP_CUBE: N_("Doubling also hands the cube to the opponent."),
    Kind.LAST_GAME: N_("Dropping loses the match, so a take risks nothing."),
    Kind.BEAVER: N_(
        "With the cube and {chance} of the wins, the doubled player has the better game, so a "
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
