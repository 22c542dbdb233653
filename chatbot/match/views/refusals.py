"""The replies that explain a refusal, and suggest a legal play where that helps."""

from chatbot.formats.notation import write_play, write_steps
from chatbot.formats.reading import AmbiguousPlay, suggest_legal_play
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board import draft_line
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Reply, Screen, Tone, in_rows
from chatbot.messages.text import Code, Text, join
from chatbot.refusal import Refusal
from chatbot.rules.game import Phase


def refusal_reply(_: Translator, refusal: Refusal) -> Reply:
    return Reply(Screen(_reason_text(_, refusal)), Tone.REFUSAL)


def play_refusal_reply(_: Translator, refusal: Refusal, stored: StoredMatch, verb: str) -> Reply:
    """Refuse a play, offering each meaning of an ambiguous one, or else one that is legal."""
    if stored.match.game.phase is not Phase.PLAY:
        return refusal_reply(_, refusal)
    if isinstance(refusal, AmbiguousPlay):
        choices = [
            button(write_play(steps), verb, stored.decision_id, write_steps(steps))
            for steps in refusal.choices
        ]
        return Reply(Screen(_reason_text(_, refusal), in_rows(choices, 2)), Tone.REFUSAL)
    draft = stored.draft
    sentences = [
        _reason_text(_, refusal),
        draft_line(_, stored, plain=False) if draft.steps else (),
    ]
    if suggestion := suggest_legal_play(refusal, draft):
        sentences.append(_(suggestion.sentence, play=Code(suggestion.play)))
    return Reply(Screen(join(sentences, " ")), Tone.REFUSAL)


def _reason_text(_: Translator, refusal: Refusal) -> Text:
    return _(refusal.reason.value, **refusal.fields)
