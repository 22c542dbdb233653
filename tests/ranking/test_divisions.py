import random

import pytest

from chatbot.ranking import divisions


@pytest.mark.parametrize("asked", [None, 1, 2, 3, 100])
def test_divisions_are_even_and_have_2_to_20_players(asked):
    for count in range(2, 129):
        sizes = divisions.even_sizes(count, asked)
        assert sum(sizes) == count
        assert 2 <= sizes[-1] <= sizes[0] <= min(sizes[-1] + 1, 20)
        assert len(sizes) == asked or not (asked and 2 * asked <= count <= 20 * asked)


def test_the_next_season_keeps_every_size_and_moves_nobody_two_divisions():
    for count in range(2, 129):
        choose, players = random.Random(count), iter(range(count))
        sizes = divisions.even_sizes(count, choose.randint(1, 12))
        tables = [[next(players) for _ in range(size)] for size in sizes]
        after = divisions.next_season(tables, choose.choice([None, 0, 1, 3, 50]))
        assert list(map(len, after)) == sizes
        was_in = {each: at for at, table in enumerate(tables) for each in table}
        assert sorted(each for table in after for each in table) == list(range(count))
        assert all(abs(was_in[each] - at) <= 1 for at, table in enumerate(after) for each in table)


def test_the_last_go_down_and_the_first_go_up():
    assert divisions.next_season([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10]], 2) == [
        [1, 2, 5, 6],
        [3, 4, 7, 9],
        [8, 10],
    ]


@pytest.mark.parametrize(
    ("returning", "newcomers", "sizes"),
    [
        ([6, 6], 2, [6, 8]),
        ([1, 5, 1], 0, [7]),
        ([4, 0, 3], 0, [4, 3]),
        ([10, 10], 15, [10, 13, 12]),
    ],
)
def test_newcomers_start_at_the_bottom_and_nobody_is_alone(returning, newcomers, sizes):
    assert divisions.carried_sizes(returning, newcomers) == sizes


def test_a_climber_pushes_those_in_between_down_a_rung():
    assert divisions.moved([1, 2, 3, 4, 5], 4, 1) == [1, 4, 2, 3, 5]


def test_an_idle_player_slides_one_rung_and_only_past_an_active_one():
    assert divisions.slid([1, 2, 3, 4, 5, 6], {1, 2, 5, 6}) == [3, 1, 2, 4, 5, 6]
    assert divisions.slid([1, 2, 3], {1, 2, 3}) == [1, 2, 3]
