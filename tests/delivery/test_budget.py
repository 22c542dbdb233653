import random
from itertools import pairwise

import pytest

from chatbot.delivery.budget import Budget


def write_times(budget, pauses):
    now, times = 0.0, []
    for pause in pauses:
        now += pause
        while delay := budget.delay(now):
            now += max(delay, 1e-9)
        budget.spend(now)
        times.append(now)
    return times


@pytest.mark.parametrize("limit", [1, 2, 18, 100])
def test_no_minute_holds_more_than_the_limit(limit):
    choose = random.Random(limit)
    pauses = [choose.choice([0, 0, 0, 0, 0.5, 3, 40]) for _ in range(1000)]
    times = write_times(Budget(gap=0.1, per_minute=limit), pauses)
    assert (
        min(later - earlier for earlier, later in zip(times, times[limit:], strict=False))
        >= 60 - 1e-6
    )
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.1 - 1e-6


def test_a_busy_chat_slows_evenly_and_uses_nearly_all_of_its_budget():
    times = write_times(Budget(gap=1, per_minute=18), [0] * 180)
    assert times[:6] == [0, 1, 2, 3, 4, 5]
    assert max(later - earlier for earlier, later in pairwise(times)) < 5
    assert times[-1] < 660


def test_previews_get_only_what_would_not_slow_the_next_board():
    budget = Budget(gap=1, per_minute=18)
    now = write_times(budget, [0] * 4)[-1] + 1
    assert budget.has_spare(now)
    budget.spend(now)
    assert (budget.has_spare(now + 1), budget.delay(now + 1)) == (False, 0)
