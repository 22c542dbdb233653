from collections import Counter

import pytest

from chatbot.rules.dice import Roll, seeded_dice


def test_a_roll_has_no_order_and_a_double_is_four_steps():
    assert Roll(1, 3) == Roll(3, 1)
    assert Roll(4, 4).dice == (4, 4, 4, 4)
    with pytest.raises(ValueError, match="1 to 6"):
        Roll(7, 1)


def test_throws_follow_from_the_seed_the_salt_and_their_place_alone():
    def throws(seed, salt, game):
        return [seeded_dice(seed, salt)(game, number) for number in range(1, 11)]

    assert throws(b"seed", "1", 1) == throws(b"seed", "1", 1)
    others = throws(b"other", "1", 1), throws(b"seed", "2", 1), throws(b"seed", "1", 2)
    assert throws(b"seed", "1", 1) not in others


@pytest.mark.long
def test_a_million_throws_pass_a_chi_square_test():
    dice = seeded_dice(b"seed", "salt")
    counts = Counter(dice(1, number) for number in range(1_000_000))
    expected = 1_000_000 / 36
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == 36
    assert chi_square < 66.6  # The 99.9th percentile for 35 degrees of freedom.
