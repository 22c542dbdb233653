"""`nohitandrun` and `passblock`: named cases, and a comparison with a naive enumerator."""

import itertools
import pickle
import random
from collections import Counter

import pytest

from chatbot.api import (
    BACKGAMMON,
    NARDE,
    TAVLA,
    IllegalPlay,
    Position,
    Roll,
    Ruleset,
    Step,
    read_play,
    write_play,
)
from chatbot.formats.reading import read_steps
from chatbot.rules.movement import Illegal
from tests.support.games import FIRST, at, written

NO_RUN = Ruleset(TAVLA, hit_and_run=False)
PASSING = Ruleset(NARDE, pass_block=True)
BLOT_ON_MY_4 = {21: 1, 6: 14}
ALL_ON_THE_HEAD = {24: 15}


def turn(rules, mine, theirs, *dice):
    return rules.turn(Position.of(mine, theirs), Roll(*dice))


def refusal(text, turn):
    with pytest.raises(IllegalPlay) as refused:
        read_play(text, turn)
    return refused.value


@pytest.mark.parametrize("text", ["6/4*/3", "6/4 4/3", "4/3 6/4*"])
def test_a_checker_that_hits_at_home_may_not_run_on(text):
    position = {13: 2, 6: 3}, BLOT_ON_MY_4
    assert read_play(text, turn(Ruleset(TAVLA), *position, 2, 1))
    assert "the checker that hit on 4" in str(refusal(text, turn(NO_RUN, *position, 2, 1)))


def test_a_checker_that_hits_at_home_may_not_be_borne_off():
    rolled = turn(NO_RUN, {6: 3}, BLOT_ON_MY_4, 4, 2)
    assert refusal("6/4*/off", rolled).reason is Illegal.HIT_AND_RUN


def test_a_checker_that_hits_outside_home_may_run_on():
    assert read_play("9/7*/6", turn(NO_RUN, {9: 3}, {18: 1, 6: 14}, 2, 1))


@pytest.mark.parametrize("text", ["6/4*/2 6/4 13/11", "6/4* 6/2 13/11"])
def test_another_checker_may_come_and_go(text):
    play = read_play(text, turn(NO_RUN, {13: 2, 6: 3}, BLOT_ON_MY_4, 2, 2))
    assert write_play(play.steps) == "13/11 6/4* 6/2"


def test_a_die_that_only_the_hitter_could_play_is_not_played():
    rolled = turn(NO_RUN, {6: 1}, BLOT_ON_MY_4, 2, 2)
    assert written(rolled.plays.values()) == ["6/4*"]
    assert read_steps("6/4", rolled.draft()).is_whole


def test_both_dice_must_be_played_by_the_route_that_does_not_hit():
    rolled = turn(NO_RUN, {6: 1}, BLOT_ON_MY_4, 2, 1)
    assert written(rolled.plays.values()) == ["6/3"]
    assert refusal("6/4*", rolled).reason is Illegal.BOTH_DICE


def test_the_referee_refuses_a_hit_and_run():
    referee = at(Position.of({6: 3}, BLOT_ON_MY_4), rules=NO_RUN, roll=Roll(2, 1))
    with pytest.raises(IllegalPlay):
        referee.play(FIRST, [Step(6, 4, 2, hits=True), Step(4, 3, 1)])


def test_an_option_of_another_game_changes_nothing():
    rules = Ruleset(BACKGAMMON, hit_and_run=False, pass_block=True)
    assert read_play("6/4*/3", turn(rules, {6: 3}, BLOT_ON_MY_4, 2, 1))


def test_six_in_a_row_may_be_passed_through():
    position = {9: 2, 8: 2, 7: 2, 6: 2, 5: 2}, ALL_ON_THE_HEAD
    assert refusal("6/2", turn(Ruleset(NARDE), *position, 2, 2)).reason is Illegal.SIX_IN_A_ROW
    assert read_play("6/2(2)", turn(PASSING, *position, 2, 2))


def test_a_turn_may_not_end_with_six_in_a_row():
    rolled = turn(PASSING, {20: 1, 9: 2, 8: 2, 7: 2, 6: 2, 5: 2}, ALL_ON_THE_HEAD, 2, 1)
    assert refusal("6/4 20/19", rolled).reason is Illegal.ENDS_IN_BLOCK
    draft = read_steps("6/4", rolled.draft()).draft
    assert [step[:2] for step in draft.next_steps()] == [(6, 5), (4, 3)]
    with pytest.raises(IllegalPlay):
        draft.finish()


def test_dice_that_could_only_end_in_a_block_are_not_played():
    stuck = {18: 1, 6: 1, 5: 1, 4: 1, 3: 1, 2: 1}
    assert turn(PASSING, stuck | {13: 1}, ALL_ON_THE_HEAD, 6, 6).plays == {}
    stops_early = turn(PASSING, stuck | {19: 1}, ALL_ON_THE_HEAD, 6, 6)
    assert written(stops_early.plays.values()) == ["19/13"]
    draft = stops_early.draft([Step(19, 13, 6)])
    assert (draft.is_spent, draft.can_complete) == (True, True)
    assert draft.obstacle(13, 6) is Illegal.ENDS_IN_BLOCK


def test_a_turn_keeps_its_options_in_a_worker():
    rolled = turn(NO_RUN, {6: 1}, BLOT_ON_MY_4, 2, 2)
    assert written(pickle.loads(pickle.dumps(rolled)).plays.values()) == ["6/4*"]


def facing(point, is_narde):
    return (point + 11) % 24 + 1 if is_narde else 25 - point


def naive_step(mine, theirs, source, die, is_narde):
    """Return both sides after a step, ignoring the head, blocks and hit and run, or None."""
    target, highest = source - die, max(mine)
    if highest == 25 and source != 25:
        return None
    if target <= 0 and (highest > 6 or (target < 0 and source != highest)):
        return None
    mine = mine - Counter([source])
    if target <= 0:
        return mine, theirs
    landing = facing(target, is_narde)
    if theirs[landing] > (0 if is_narde else 1):
        return None
    if theirs[landing]:
        theirs = theirs - Counter([landing]) + Counter([25])
    return mine + Counter([target]), theirs


def has_illegal_block(mine, theirs):
    held = {facing(point, True) for point in mine}
    rows = (low for low in range(1, 20) if held >= set(range(low, low + 6)))
    return theirs.total() == 15 and any(low < min(theirs) for low in rows)


def naive_plays(start, their_start, roll, is_narde):
    """Try every sequence of steps, and judge only where each ends."""
    found, seen = [], set()

    def extend(mine, theirs, left, used):
        if (state := (Position.of(mine, theirs), left, used)) in seen:
            return
        seen.add(state)
        if is_narde:
            is_legal = start[24] - mine[24] <= 1 and not has_illegal_block(mine, theirs)
        else:
            is_legal = all(mine[25 - point] for point in their_start - theirs if point > 18)
        if used and is_legal:
            found.append(((len(used), sum(used)), state[0]))
        for source in mine if left else ():
            if after := naive_step(mine, theirs, source, left[0], is_narde):
                extend(*after, left[1:], (*used, left[0]))

    for order in {roll.dice, roll.dice[::-1]}:
        extend(start, their_start, order, ())
    most = max((dice for dice, _after in found), default=None)
    return {after for dice, after in found if dice == most}


def tavla_sides(rng):
    blots = rng.sample(range(1, 7), rng.randint(1, 4))
    points = rng.sample(sorted(set(range(1, 13)) - set(blots)), rng.randint(0, 3))
    free = sorted(set(range(1, rng.choice([8, 12, 26]))) - {*blots, *points} | {13})
    mine = Counter(rng.choices(free[: rng.randint(1, len(free))], k=rng.randint(1, 5)))
    return mine, Counter(25 - point for point in [*blots, *points, *points])


def narde_sides(rng):
    while True:
        low = rng.choice([1, 1, 2, 3, 5, 13, 18, 21])
        row = [(low + each - 1) % 24 + 1 for each in rng.sample(range(6), 5)]
        behind = [(low + each - 1) % 24 + 1 for each in range(6, 13)]
        mine = Counter(row * rng.randint(1, 2) + rng.choices(behind, k=rng.randint(1, 2)))
        furthest = rng.choice([1, 13, 19, 22])
        free = [point for point in range(furthest, 25) if not mine[facing(point, True)]]
        theirs = Counter(rng.choices(free or [24], k=15))
        if free and not has_illegal_block(mine, theirs):
            return mine, theirs


def drafts_by_next_steps(rolled):
    drafts, seen = [rolled.draft()], set()
    while drafts:
        draft = drafts.pop()
        if (draft.position, draft.dice) not in seen:
            seen.add((draft.position, draft.dice))
            yield draft
            drafts += map(draft.then, draft.next_steps())


@pytest.mark.long
@pytest.mark.parametrize(("rules", "sides"), [(NO_RUN, tavla_sides), (PASSING, narde_sides)])
def test_plays_drafts_and_typed_plays_agree_with_a_naive_enumerator(rules, sides):
    rng, changed = random.Random(17), 0
    rolls = itertools.cycle(itertools.combinations_with_replacement(range(1, 7), 2))
    for dice in itertools.islice(rolls, 315):
        mine, theirs = sides(rng)
        rolled = turn(rules, mine, theirs, *dice)
        expected = naive_plays(mine, theirs, rolled.roll, rules.variant is NARDE)
        assert set(rolled.plays) == expected, rolled
        changed += expected != set(turn(Ruleset(rules.variant), mine, theirs, *dice).plays)
        ends = [draft for draft in drafts_by_next_steps(rolled) if not draft.next_steps()]
        assert {draft.position for draft in ends if draft.steps} == expected, rolled
        assert all(draft.is_spent and draft.can_complete == bool(expected) for draft in ends)
        referee = at(rolled.start, rules=rules, roll=rolled.roll)
        for play in itertools.islice(rolled.plays.values(), 6):
            assert read_play(write_play(play.steps), rolled).after == play.after
            assert referee.play(FIRST, play.steps).events[0].steps == play.steps
    assert changed >= 10
