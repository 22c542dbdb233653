"""The reason for an error, in words."""

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import CubeAction
from chatbot.analysis.reasons import explain
from chatbot.messages.language import Translator
from chatbot.messages.reasons.cube import cube_sentence
from chatbot.messages.reasons.plays import play_sentences
from chatbot.messages.text import Text, join


def why(_: Translator, mistake: Mistake) -> Text:
    """Say in a sentence or two why the best choice is better than the one that was made.

    It addresses nobody and names neither choice, so that it suits any reader.
    """
    analysis, played = mistake
    if analysis.best.is_for(played):
        return _("No other choice is better.")
    if not Severity.of(mistake.loss):
        return _("The difference is too small to count as an error.")
    explanation, match = explain(mistake), analysis.match
    if isinstance(played, CubeAction):
        return join((cube_sentence(_, fact, match) for fact in explanation.facts), " ")
    return play_sentences(_, explanation, match.rules.variant)
