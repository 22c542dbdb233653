"""The work that a file or a text can cause is bounded. `benchmarks.uploads` measures its time."""

import pickle
import unicodedata

import pytest

from chatbot.analysis.files import read_for_review
from chatbot.api import (
    BACKGAMMON,
    IllegalPlay,
    Position,
    Roll,
    Turn,
    UnreadableFile,
    read_match,
    read_play,
    read_position,
)
from chatbot.formats.folding import fold
from chatbot.rules import turn
from tests.support.games import match_file

GAME = "0 point match\nGame 1\nZoe\u0308 : 0          Ben : 0\n"
OPENING = "1) 31: 8/5 6/5          42: 8/4 6/4\n"
MARKS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING GRAVE ACCENT BELOW}" * 4000
SCATTERED = ";AE[a:y]AB[x][x]AW" + "".join(f"[{point}]" for point in "bcefhiklnoqrtuw")


def calls_of(monkeypatch, owner, name):
    """The arguments of each call that is made from now on."""
    calls, real = [], getattr(owner, name)

    def counted(*arguments):
        calls.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(owner, name, counted)
    return calls


def test_no_long_text_is_normalised_in_one_piece(monkeypatch):
    calls = calls_of(monkeypatch, unicodedata, "normalize")
    assert read_match(f"{GAME}{OPENING}; {MARKS}\n{MARKS}".encode()).players.first == "Zoë"
    assert fold(f"A{MARKS}B").endswith("b")
    assert max(len(text) for _form, text in calls) <= 256
    assert read_position(f"{MARKS} 4HPwATDgc/ABMA").game.position == BACKGAMMON.start
    assert max(len(text) for _form, text in calls) <= 256


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (GAME + "1)" + "\t" * 2000 + "31: 8/5 6/5", "Line 4 is too long .* 1000 characters"),
        (GAME + OPENING + "\n" * 100_000, "limit is 100000 lines"),
        (GAME + "1) 21: 5/4       21: 5/4\n" * 251, "more than 500 illegal plays"),
        (GAME + OPENING + "2) Doubles   Beavers\n" + "3) Raccoons\n" * 14, "above 32768"),
        ("(;GM[6];CV[65536])", "above 32768"),
        ("(;GM[6]" + ";" * 500_000 + ")", "too many properties"),
        ("(;GM[6]" + " C" * 500_000 + ")", "too many properties"),
        ("(;GM[6]" + ";W[66]" * 20_000 + ")", "limit is 20000 turns"),
    ],
    ids=lambda value: value if len(value) < 45 and "GM" not in value else "",
)
def test_a_file_past_a_limit_is_refused_with_the_cause(text, why):
    with pytest.raises(UnreadableFile, match=why):
        read_match(text.encode())


def test_a_match_too_long_to_review_is_refused_before_any_play_is_checked(monkeypatch):
    listings = calls_of(monkeypatch, turn, "legal_plays")
    with pytest.raises(UnreadableFile, match="I review 4000 at most"):
        read_for_review((GAME + "1) 66:        66:\n" * 2001).encode(), BACKGAMMON)
    assert listings == []


def test_a_review_stops_reading_once_it_has_listed_too_many_legal_plays(monkeypatch):
    listings = calls_of(monkeypatch, turn, "legal_plays")
    with pytest.raises(UnreadableFile, match="more than 100000 legal plays"):
        read_for_review(f"(;GM[6]{(SCATTERED + ';W[11ws]') * 1000})".encode(), BACKGAMMON)
    assert len(listings) < 100


def test_a_play_with_a_step_for_every_die_is_checked_without_listing_the_others(monkeypatch):
    file = match_file(turns=6)
    listings = calls_of(monkeypatch, turn, "legal_plays")
    assert (len(read_match(file).games[0].decisions), listings) == (6, [])


def test_a_replay_keeps_no_lists_of_legal_plays():
    def size(plays):
        return len(pickle.dumps(read_match(f"{GAME}1) 11: {plays}".encode()).games))

    assert size("24/22 6/5(2)") < 1.1 * size("24/23 23/22 6/5 6/5") < 3000


def test_the_orders_of_a_typed_plays_steps_are_not_all_tried(monkeypatch):
    position = Position.of(mine={24: 1, 20: 1, 16: 1, 12: 1, 8: 1}, theirs={24: 2})
    rolled = Turn(position, Roll(1, 1))
    states = calls_of(monkeypatch, turn.Draft, "open_steps")
    with pytest.raises(IllegalPlay):
        read_play("24/2 20/2 16/2 12/2 8/2", rolled)
    assert len(states) == len({(draft.position, draft.dice) for [draft] in states})


def test_a_cube_limit_that_no_engine_could_take_is_no_limit():
    file = f'; [CubeLimit "{2**40}"]\n{GAME}{OPENING}'
    assert read_match(file.encode()).rules.max_cube is None
