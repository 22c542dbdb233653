from itertools import combinations

import pytest

from chatbot.ranking import pairings


def test_the_best_seeds_get_the_byes_and_the_best_two_are_kept_apart():
    first = pairings.first_knockout_round(range(1, 14))
    assert first == [(1, None), (8, 9), (4, 13), (5, 12), (2, None), (7, 10), (3, None), (6, 11)]
    assert [pairings.knockout_rounds(count) for count in (2, 3, 4, 13, 32)] == [1, 2, 2, 4, 5]


@pytest.mark.parametrize("count", range(2, 129))
def test_in_a_round_robin_everybody_meets_once_and_plays_once_a_round(count):
    rounds = range(1, pairings.round_robin_rounds(count) + 1)
    meetings = [pairings.round_robin_round(range(count), number) for number in rounds]
    assert sorted(tuple(sorted(pair)) for met in meetings for pair in met) == list(
        combinations(range(count), 2)
    )
    assert all(len({each for pair in met for each in pair}) == 2 * len(met) for met in meetings)
    assert {0, 1} in map(set, meetings[-1])


def test_a_tie_goes_to_whoever_won_the_meeting_and_then_to_the_better_seed():
    results = [("a", "b", "b"), ("a", "c", "a"), ("c", "d", None)]
    assert pairings.standings_table("abcd", results) == [
        ("b", 1, 1),
        ("a", 1, 2),
        ("c", 0, 2),
        ("d", 0, 1),
    ]
