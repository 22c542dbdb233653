"""Typed plays: whatever is accepted, offered as a meaning or suggested is legal."""

from functools import cache

from chatbot.api import AmbiguousPlay, Referee, Refusal, read_play, write_play
from chatbot.formats.notation import write_steps
from chatbot.formats.reading import read_steps, suggest_legal_play
from chatbot.messages.language import ENGLISH
from chatbot.messages.play_words import play_words
from tests.fuzz.properties import checks, read, require_tellable
from tests.fuzz.samples import states
from tests.fuzz.target import Target, picked, text_of

_WORDS = (
    "bar b off o head бар выброс kırık topla ифк щаа to на and then и ve x2 (2) (4) 2x ч2 × → ->"
)


@cache
def _rolled():
    return [match for match in states() if match.game.roll]


@checks
def check(choice, data):
    match, text = picked(choice, _rolled()), text_of(data)
    turn, fresh = match.turn, match.turn.draft()
    for draft in (fresh, *map(fresh.then, fresh.next_steps()[:1])):
        _check_steps(text, draft)
    play = read(read_play, text, turn)
    assert play.after in turn.plays
    Referee(match, lambda _game, _throw: (2, 1)).play(match.game.mover, play.steps)
    for write in (write_play, write_steps):
        assert read_play(write(play.steps), turn).after == play.after


def _check_steps(text, draft):
    try:
        reading = read_steps(text, draft)
    except Refusal as refusal:
        _check_advice(refusal, draft)
    else:
        assert reading.draft.can_complete
        assert reading.draft.is_spent or not reading.is_whole


def _check_advice(refusal, draft):
    require_tellable(refusal)
    if isinstance(refusal, AmbiguousPlay):
        meant = {read_steps(write_steps(steps), draft).draft.position for steps in refusal.choices}
        assert len(meant) == len(refusal.choices)
    elif advice := suggest_legal_play(refusal, draft):
        assert read_steps(advice.play, draft).draft.can_complete


def seeds():
    for choice, match in list(enumerate(_rolled()))[::7]:
        for play in list(match.turn.plays.values())[-1:]:
            yield choice, write_play(play.steps)
            yield choice, f"{match.game.roll}: {write_steps(play.steps)}"
            yield choice, play_words(ENGLISH, play.steps, plain=True, compact=True)


PLAYS = Target(check, seeds, _WORDS.split(), longest=300)
