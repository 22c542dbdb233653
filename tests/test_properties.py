"""What holds in every game, whatever is rolled and played."""

import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chatbot.api import (
    Pair,
    Phase,
    Position,
    Roll,
    Ruleset,
    Turn,
    read_match,
    read_play,
    read_position,
    write_gnubg_id,
    write_mat,
    write_play,
    write_xgid,
)
from chatbot.formats.notation import write_steps
from chatbot.formats.reading import read_steps
from chatbot.rules.events import GameWon
from chatbot.rules.variants import NARDE, VARIANTS
from tests.support.games import random_match

pytestmark = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
rolls = st.builds(Roll, st.integers(1, 6), st.integers(1, 6))


@cache
def matches(variant):
    rulesets = [Ruleset(variant, length) for length in (1, 3, 5)] + [Ruleset(variant, 0)]
    return [list(random_match(rules, seed)) for seed, rules in enumerate(rulesets)]


@st.composite
def turns(draw, variant):
    """Checkers thrown anywhere, or all of the mover's near home."""
    furthest, top = draw(st.sampled_from([4, 6, 8, 24, 25])), 24 if variant is NARDE else 25
    mine = draw(st.lists(st.integers(1, min(furthest, top)), min_size=1, max_size=15))
    taken = {variant.movement.facing[point] for point in mine}
    free = [point for point in range(1, top + 1) if point not in taken]
    theirs = draw(st.lists(st.sampled_from(free), min_size=1, max_size=15))
    sides = ({point: side.count(point) for point in side} for side in (mine, theirs))
    return Turn(Position.of(*sides), draw(rolls), variant)


def test_checkers_are_conserved_and_never_share_a_point(variant):
    for referee in (referee for match in matches(variant) for referee in match):
        mine, theirs = referee.match.game.position
        assert sum(mine) == sum(theirs) == 15
        assert not any(
            mine[point] and theirs[variant.movement.facing[point]] for point in range(1, 25)
        )


def test_random_matches_end_and_their_scores_add_up(variant):
    for *_, last in matches(variant):
        match, wins = last.match, [event for event in last.events if isinstance(event, GameWon)]
        assert match.score == tuple(
            sum(w.points for w in wins if w.seat == seat) for seat in (0, 1)
        )
        if not match.rules.is_session:
            winner = match.ending.winner
            assert match.score[winner] >= match.rules.length > match.score[winner.other]
        assert variant.has_cube or all(w.points <= match.rules.worst_margin for w in wins)


@given(data=st.data())
def test_every_accepted_draft_can_be_completed(variant, data):
    turn = data.draw(turns(variant))
    draft, offered = turn.draft(), {step[:2] for step in turn.every_step()}
    while steps := draft.next_steps():
        step = data.draw(st.sampled_from(steps))
        assert step[:2] in offered
        assert read_steps(write_steps([step]), draft).draft.position == draft.then(step).position
        draft = draft.then(step)
    assert draft.finish().after in (turn.plays or [turn.start])


@given(data=st.data())
def test_every_legal_play_can_be_drafted_and_its_notation_reads_back(variant, data):
    turn = data.draw(turns(variant))
    plays = list(turn.plays.values())
    for play in random.Random(0).sample(plays, min(len(plays), 8)):
        assert read_play(write_play(play.steps), turn).after == play.after
        assert read_play(write_steps(reversed(play.steps)), turn).after == play.after
        draft = turn.draft()
        for step in play.steps:
            [chosen] = [each for each in draft.next_steps() if each[:2] == step[:2]]
            draft = draft.then(chosen)
        assert draft.finish().after == play.after


def test_position_ids_read_back(variant):
    states = [referee.match for match in matches(variant) for referee in match[:-1:3]]
    assert {match.game.phase for match in states} >= {Phase.ROLL, Phase.PLAY}
    for match in states:
        game = replace(match.game, number=1, turns=0, throws=0)
        for write in (write_xgid, write_gnubg_id):
            again = read_position(write(match), variant)
            assert (again.game, again.score, again.rules.length) == (
                game,
                match.score,
                match.rules.length,
            )


def test_exported_matches_read_back(variant):
    for *_, last in matches(variant):
        replay = read_match(write_mat(last.match.rules, Pair("Ada", "Ben"), last.events).encode())
        wins = [(event.seat, event.points) for event in last.events if isinstance(event, GameWon)]
        assert [game[:2] for game in replay.games if game.points] == wins
        assert (replay.rules.variant, replay.illegal, replay.oddities) == (variant, [], [])
