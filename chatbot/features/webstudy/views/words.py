"""The words that a study's page has besides the web board's."""

from chatbot.analysis.judgements import Severity
from chatbot.features.webboard.views.words import page_words
from chatbot.messages.for_pages import Json
from chatbot.messages.language import Translator
from chatbot.refusal import N_

_WORDS = {
    "back": N_("Back"),
    "cancel": N_("Cancel"),
    "previous": N_("Previous decision"),
    "next": N_("Next decision"),
    "error": N_("Error"),
    "previousError": N_("Previous error"),
    "nextError": N_("Next error"),
    "whose": N_("Whose decisions"),
    "both": N_("Both players"),
    "mine": N_("Mine only"),
    "only": N_("Only {n}"),
    "choice": N_("Choice"),
    "loss": N_("Loss"),
    "wins": N_("Wins"),
    "gammons": N_("Gammons"),
    "gammonWon": N_("gammon won"),
    "gammonLost": N_("gammon lost"),
    "played": N_("played"),
    "tried": N_("your try"),
    "best": N_("best"),
    "showBest": N_("Show the best play"),
    "showPlayed": N_("Show what was played"),
    "decision": N_("Decision {n}"),
    "notation": N_("Write plays in notation"),
    "try": N_("Try a play"),
    "playFrom": N_("Play from here"),
    "playFromHelp": N_("To play this position against the computer, send me this in the chat:"),
    "copy": N_("Copy the command"),
    "copied": N_("Copied."),
    "pressToJudge": N_("Press Done to have this play judged."),
    "unreachable": N_("No connection. The page will try again shortly."),
    "notSent": N_("No connection. Try again."),
    "follow": N_("Turn the board to the player to act"),
    "tableHelp": N_(
        "Tap a choice to see it on the board. Its loss is how far it is behind the best: 1 is "
        "worth about one game. The chances are for this game: to win it, to win a gammon (+) and "
        "to lose one (−)."
    ),
    "figuresHelp": N_(
        "PR measures mistakes, so lower is better. Luck is how much the dice helped: +1 is "
        "worth about one game."
    ),
    "chartHelp": N_(
        "The chart shows each player's winning chances in their colour, with a dot for each error. "
        "Tap it to go there."
    ),
    "stepHelp": N_(
        "Keyboard: ← and → go through the decisions, and with Shift through the errors. ↑ and ↓ "
        "show each choice."
    ),
}


def study_words(_: Translator) -> Json:
    words = page_words(_)
    words["labels"] |= {key: _.label(message, n="{n}") for key, message in _WORDS.items()}
    return words


def grade_name(severity: Severity | None) -> str:
    """Return the name by which the page's styles know a severity."""
    return severity.name.lower() if severity else ""
