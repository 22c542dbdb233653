"""The rules against answers recorded from GNU Backgammon 1.07.001 by `scripts/gnubg_cases.py`."""

import json
from collections import Counter

import pytest

from chatbot.formats.gnubg_id import read_gnubg_id, write_gnubg_id
from chatbot.formats.reading import read_play
from chatbot.rules.dice import Roll
from chatbot.rules.game import Game
from chatbot.rules.match import Match
from chatbot.rules.plays import legal_plays
from chatbot.rules.position import Position
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, TAVLA
from scripts.gnubg_cases import CASES, Kind, kinds_of


@pytest.fixture(scope="module")
def cases():
    return [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]


def match_at(case, variant=BACKGAMMON):
    sides = ({int(point): n for point, n in case[side].items()} for side in ("mine", "theirs"))
    game = Game(1, Position.of(*sides), Seat.FIRST, Roll(*case["roll"]))
    return Match(Ruleset(variant, SESSION, max_cube=None), Pair(0, 0), game)


def reached(case):
    """The position after each of gnubg's plays, as the mover sees it."""
    return {
        play: read_gnubg_id(after).game.position.flipped() for play, after in case["plays"].items()
    }


@pytest.mark.parametrize("variant", [BACKGAMMON, NACKGAMMON, TAVLA], ids=lambda each: each.name)
def test_the_legal_plays_are_exactly_those_that_gnubg_lists(cases, variant):
    for case in cases:
        game = match_at(case).game
        ours = [play.after for play in legal_plays(game.position, game.roll, variant)]
        assert sorted(ours) == sorted(reached(case).values()), case


def test_playing_step_by_step_reaches_exactly_the_positions_that_gnubg_lists(cases):
    for case in cases:
        turn = match_at(case).turn
        drafts = [turn.draft()]
        ends = set()
        while drafts:
            onward = [(draft, draft.next_steps()) for draft in drafts]
            ends |= {draft.position for draft, steps in onward if not steps}
            further = (draft.then(step) for draft, steps in onward for step in steps)
            drafts = list({(draft.position, draft.dice): draft for draft in further}.values())
        assert ends == (set(reached(case).values()) or {turn.start}), case


def test_a_play_in_gnubgs_notation_reaches_the_position_that_it_does_in_gnubg(cases):
    for case in cases:
        turn = match_at(case).turn
        assert {play: read_play(play, turn).after for play in case["plays"]} == reached(case), case


@pytest.mark.parametrize(("variant", "most"), [(BACKGAMMON, 3), (TAVLA, 2)], ids=["full", "tavla"])
def test_a_finished_game_is_worth_what_gnubg_awards_up_to_the_variants_limit(cases, variant, most):
    for case in cases:
        match = match_at(case, variant)
        ours = {play: match.margin(after) for play, after in reached(case).items() if after.is_won}
        assert ours == {play: min(won, most) for play, won in case.get("wins", {}).items()}, case


def test_we_read_and_write_the_id_that_gnubg_gives(cases):
    for case in cases:
        assert write_gnubg_id(match_at(case)) == case["id"]
        assert read_gnubg_id(case["id"]) == match_at(case)


def test_the_file_has_every_hard_kind_of_turn_and_every_size_of_win(cases):
    kinds = Counter(kind for case in cases for kind in kinds_of(match_at(case).turn))
    wins = Counter(points for case in cases for points in set(case.get("wins", {}).values()))
    assert [kind for kind in Kind if kinds[kind] < 15] == []
    assert [points for points in (1, 2, 3) if wins[points] < 15] == []
