from math import inf

import pytest

from tests.faults.oracle import (
    Fault,
    Kind,
    Objection,
    Sight,
    judge_idling,
    judge_timeout,
    longest_calm,
    reserve_after,
    usable_time,
    without,
)

IN_GROUP = Sight(group=[(10, inf)])


def fault(kind, began, ended, settled=None):
    return Fault(kind, began, ended, settled or ended)


@pytest.mark.parametrize(
    ("spans", "gaps", "left"),
    [
        ([(0, 10)], [(2, 3), (8, inf)], [(0, 2), (3, 8)]),
        ([(0, 10)], [(2, 6), (4, 7), (5, 6)], [(0, 2), (7, 10)]),
        ([(0, 10)], [(4, 4)], [(0, 4), (4, 10)]),
        ([(0, 10)], [(-5, 0), (10, 12)], [(0, 10)]),
        ([(inf, inf), (5, 3)], [], []),
    ],
    ids=["gaps", "overlapping gaps", "an instant", "gaps that touch", "empty spans"],
)
def test_gaps_are_taken_out_of_spans(spans, gaps, left):
    assert without(spans, gaps) == left


def test_time_counts_from_the_board_and_once_however_many_places_show_it():
    assert usable_time(IN_GROUP, [], 25) == 15
    assert usable_time(Sight([(10, 20)], [(12, 22)], page_since=18), [], 25) == 15
    assert usable_time(Sight(), [], 25) == 0


def test_time_without_a_current_board_does_not_count():
    assert usable_time(Sight(group=[(10, 12), (20, inf)]), [], 25) == 7


@pytest.mark.parametrize(
    ("kind", "in_group", "in_private", "on_page"),
    [
        (Kind.DOWN, 11, 11, 11),
        (Kind.DATABASE, 11, 11, 11),
        (Kind.REMOVAL, 11, 15, 15),
        (Kind.PAGES, 15, 15, 11),
        (Kind.WRITES, 15, 15, 15),
        (Kind.STEP_FORWARD, 15, 15, 15),
    ],
)
def test_a_fault_costs_time_only_where_it_keeps_the_player_from_acting(
    kind, in_group, in_private, on_page
):
    sights = IN_GROUP, Sight(private=[(10, inf)]), Sight(page_since=10)
    usable = [usable_time(sight, [fault(kind, 12, 16, settled=20)], 25) for sight in sights]
    assert usable == [in_group, in_private, on_page]


def test_a_player_whose_page_is_down_has_time_again_once_the_chat_shows_the_board():
    assert usable_time(Sight([(20, inf)], page_since=10), [Fault(Kind.PAGES, 12)], 25) == 7


def test_a_timeout_is_fair_only_within_the_tolerance():
    outage = [fault(Kind.DOWN, 12, 42)]
    assert judge_timeout(IN_GROUP, outage, 49, allowance=10) == -1
    with pytest.raises(Objection, match=r"8\.9 usable seconds of 10"):
        judge_timeout(IN_GROUP, outage, 48.9, allowance=10)


def test_calm_begins_when_a_fault_has_settled_and_an_instant_ends_it():
    faults = [fault(Kind.DATABASE, 12, 14, settled=20), fault(Kind.STEP_BACK, 29, 29)]
    assert longest_calm(IN_GROUP, faults, 35) == 9
    assert longest_calm(IN_GROUP, [Fault(Kind.WRITES, 11)], 99) == 1
    assert longest_calm(Sight(), [], 99) == 0


def test_a_player_may_idle_for_only_so_long_while_everything_works():
    assert judge_idling(IN_GROUP, [], 35, allowance=10) == 15
    with pytest.raises(Objection, match=r"25\.1 calm seconds"):
        judge_idling(IN_GROUP, [], 35.1, allowance=10)


@pytest.mark.parametrize(("used", "left"), [(3, 6), (7, 4), (30, 0)])
def test_only_time_beyond_the_delay_comes_out_of_a_reserve(used, left):
    assert reserve_after(6, 5, used) == left
