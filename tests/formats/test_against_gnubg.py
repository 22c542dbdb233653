import itertools
import re
from collections import Counter

import pytest

from chatbot.api import (
    BACKGAMMON,
    NACKGAMMON,
    Pair,
    Ruleset,
    read_match,
    read_position,
    write_gnubg_id,
    write_mat,
    write_xgid,
)
from chatbot.rules.events import GameWon, Took
from tests.support.games import random_match
from tests.support.gnubg import gnubg

BOARD_OR_SETTING = re.compile(r" *(GNU Backgammon|Match ID)|[ v^][|+]|Will not|Will use|$")
SCORE = re.compile(r"The score \(after (\d+) games?\) is: Şeş (\d+), Беш (\d+) ")


@pytest.mark.long
def test_gnubg_imports_fifty_exported_matches_with_no_warning_and_the_same_scores(tmp_path):
    lengths = itertools.cycle([1, 3, 5, 7, 2, 0, 11])
    commands, expected, seen = ["set jacoby off", "set display off"], [], Counter()
    for seed, length in zip(range(50), lengths, strict=False):
        rules = Ruleset(NACKGAMMON if seed % 5 == 4 else BACKGAMMON, length, beavers=not length)
        *_, referee = random_match(rules, seed, resigns=(0.003, 0.05)[seed % 2])
        text = write_mat(rules, Pair("Şeş", "Беш"), referee.events)
        (tmp_path / f"{seed}.mat").write_text(text, encoding="utf-8")
        commands += [f"import mat {seed}.mat", "show score"]
        wins = [event for event in referee.events if isinstance(event, GameWon)]
        expected.append(tuple(map(str, (len(wins), *referee.match.score))))
        seen.update([win.victory for win in wins] + [type(event) for event in referee.events])
    assert min(seen["resigned"], seen["dropped"], seen["borne_off"], seen[Took]) >= 10

    output = gnubg(tmp_path, *commands).partition("computer moves.")[2]
    said = [line for line in output.splitlines() if not BOARD_OR_SETTING.match(line)]
    assert [line for line in said if not SCORE.match(line)] == []
    assert [SCORE.match(line).groups() for line in said] == expected


def test_we_read_the_matches_that_gnubg_plays_and_writes(tmp_path):
    players = [f"set player {number} gnubg" for number in (0, 1)]
    players += [f"set player both {kind} evaluation plies 0" for kind in ("chequer", "cube")]
    output = gnubg(
        tmp_path,
        *players,
        "set seed 1",
        "set display off",
        "new match 7",
        "export match mat m.mat",
        "show score",
    )
    replay = read_match((tmp_path / "m.mat").read_bytes())
    score = [sum(game.points for game in replay.games if game.winner == seat) for seat in (0, 1)]
    assert (replay.illegal, replay.oddities) == ([], [])
    assert max(score) >= 7
    assert score == list(map(int, re.findall(r"is: \S+ (\d+), \S+ (\d+)", output)[-1]))


def test_gnubg_gives_our_gnubg_id_for_our_xgid_with_either_side_to_move(tmp_path):
    states = [referee.match for seed in (1, 2) for referee in random_match(Ruleset(length=7), seed)]
    states = [match for match in states[::9] if not (match.game.doubled or match.ending)]
    commands = [f"set xgid {write_xgid(match)}" for match in states]
    found = re.findall(r"Position ID: (\S+)\s+Match ID\s*: (\S+)", gnubg(tmp_path, *commands))
    theirs = {":".join(pair) for pair in found}
    assert {match.game.mover for match in states} == {0, 1}
    for match in states:
        assert write_gnubg_id(match) in theirs
        assert read_position(write_gnubg_id(match)).game.position == match.game.position
