import pytest

from chatbot.ranking.fibs import Rating, rating_changes

REGULAR = 400


@pytest.mark.parametrize(
    ("winner", "loser", "length", "moved"),
    [
        (Rating(), Rating(), 1, 10),
        (Rating(), Rating(), 5, 22.361),
        (Rating(1750, REGULAR), Rating(1850, REGULAR), 7, 6.091),
        (Rating(1850, REGULAR), Rating(1750, REGULAR), 7, 4.492),
    ],
)
def test_what_a_match_moves(winner, loser, length, moved):
    assert rating_changes(winner, loser, length) == pytest.approx((moved, -moved), abs=0.0005)


def test_each_player_moves_by_their_own_experience():
    assert rating_changes(Rating(1500, 200), Rating(1500, 900), 1) == (6, -2)
    assert Rating(1500, 399).is_provisional
    assert not Rating(1500, REGULAR).is_provisional
