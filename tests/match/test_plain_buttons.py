"""Plain buttons reach every legal play and no other, within both platforms' limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbot.api import Game, Match, Pair, Refusal, Ruleset, Seat
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.keyboard import keyboard
from chatbot.messages.language import ENGLISH
from chatbot.messages.screen import Layout, Screen
from chatbot.people.store.players import Player
from chatbot.people.store.preferences import Preferences
from chatbot.rules.taps import Tap, apply_tap
from chatbot.rules.terms import Terms
from chatbot.rules.variants import NARDE, TAVLA, VARIANTS
from tests.support.limits import require_within_limits
from tests.test_properties import turns

ROOMS = {"Discord": Layout(5, 5), "a Telegram group": Layout(5, 20, has_few_edits=True)}
RULES = {
    **{name: Ruleset(variant) for name, variant in VARIANTS.items()},
    "nohitandrun": Ruleset(TAVLA, hit_and_run=False),
    "passblock": Ruleset(NARDE, pass_block=True),
}
PEOPLE = {seat: Player(seat, "Ada", None, Preferences(buttons="plain"), None) for seat in (1, 2)}


def taps_shown(match, draft, room, picked=None):
    stored = StoredMatch(
        1, None, Terms(match.rules), Pair(1, 2), b"", 0, Status.RUNNING,
        state=match, steps=draft.steps, picked=picked,
    )  # fmt: skip
    rows = keyboard(ENGLISH, BoardView(stored, PEOPLE, {}, [], None, 0), room)
    require_within_limits(Screen(("board",), rows), room)
    taps = []
    for verb, _match, _decision, words in (each.data.split(":") for row in rows for each in row):
        if verb == "pick":
            taps += taps_shown(match, draft, room, int(words))
        elif verb == "tap":
            taps.append(Tap(int(words.split()[0]), tuple(map(int, words.split()[1]))))
    return taps


@pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@settings(max_examples=30)
@given(data=st.data())
def test_the_buttons_make_exactly_the_legal_plays(rules, room, data):
    turn = data.draw(turns(rules.variant))
    match = Match(rules, Pair(0, 0), Game(1, turn.start, Seat.FIRST, turn.roll))
    start = match.turn.draft()
    first_taps, drafts, reached = taps_shown(match, start, room), [start], set()
    while drafts:
        onward = {}
        for draft in drafts:
            accepted = 0
            for tap in first_taps if room.has_few_edits else taps_shown(match, draft, room):
                try:
                    after = apply_tap(draft, tap)
                except Refusal:
                    assert room.has_few_edits, "A keyboard that is redrawn has a dead button."
                else:
                    onward[after.position, after.dice] = after
                    accepted += 1
            assert accepted or not match.turn.plays, "Only Undo is left."
        reached |= {draft.position for draft in onward.values() if draft.is_spent}
        drafts = [draft for draft in onward.values() if not draft.is_spent]
    assert reached == set(match.turn.plays)
