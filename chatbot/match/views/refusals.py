"""The replies that explain a refusal, and suggest a legal play where that helps."""

from chatbot.formats.notation import write_steps
from chatbot.formats.reading import AmbiguousPlay, suggest_legal_play
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board import draft_line
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.play_words import play_words, without_notation
from chatbot.messages.screen import Reply, Screen, Tone, in_rows
from chatbot.messages.text import Code, Text, join
from chatbot.refusal import Refusal
from chatbot.rules.game import Phase


def refusal_reply(_: Translator, refusal: Refusal) -> Reply:
    return Reply(Screen(_reason_text(_, refusal)), Tone.REFUSAL)


def play_refusal_reply(
    _: Translator, refusal: Refusal, stored: StoredMatch, verb: str, *, plain: bool
) -> Reply:
    """Refuse a play, offering each meaning of an ambiguous one, or else one that is legal."""
    if stored.match.game.phase is not Phase.PLAY:
        return refusal_reply(_, refusal)
    if isinstance(refusal, AmbiguousPlay):
        choices = [
            button(play_words(_, steps, plain=plain), verb, stored.decision_id, write_steps(steps))
            for steps in refusal.choices
        ]
        question = _(refusal.reason.value, first=choices[0].label, second=choices[1].label)
        return Reply(Screen(question, in_rows(choices, 2)), Tone.REFUSAL)
    draft = stored.draft
    sentences = [
        _reason_text(_, refusal),
        draft_line(_, stored, plain=plain) if draft.steps else (),
    ]
    if suggestion := suggest_legal_play(refusal, draft):
        play = without_notation(_, suggestion.play, compact=True) if plain else suggestion.play
        sentences.append(_(suggestion.sentence, play=Code(play)))
    return Reply(Screen(join(sentences, " ")), Tone.REFUSAL)


def _reason_text(_: Translator, refusal: Refusal) -> Text:
    return _(refusal.reason.value, **refusal.fields)
