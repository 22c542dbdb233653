"""Cases whose answers come from other programs."""

from chatbot.rules.dice import Roll
from chatbot.rules.plays import legal_plays
from chatbot.rules.position import Position
from tests.support.shared import cases


def position_of(field):
    mine = {point: ord(mark) - 64 for point, mark in enumerate(field) if mark.isupper()}
    theirs = {25 - point: ord(mark) - 96 for point, mark in enumerate(field) if mark.islower()}
    return Position.of(mine, theirs)


def test_every_backgammon_position_has_exactly_the_listed_plays():
    listed = cases("backgammon-plays.jsonl")
    assert len(listed) >= 2000
    for case in listed:
        field, _cube, _owner, _turn, dice, *_rest = case["xgid"].removeprefix("XGID=").split(":")
        plays = legal_plays(position_of(field), Roll(*map(int, dice)))
        assert sorted(play.after for play in plays) == sorted(map(position_of, case["after"])), case
