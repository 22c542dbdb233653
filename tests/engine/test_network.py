import pytest

from chatbot.api import BACKGAMMON, NARDE
from chatbot.engine import batches, network


def test_the_shipped_networks_are_small():
    assert 0 < sum(file.stat().st_size for file in network.FOLDER.iterdir()) <= 2_000_000


@pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda variant: variant.name)
def test_the_start_is_a_little_better_for_the_roller(variant):
    [chances] = network.estimate(batches.checkers_of([variant.start]), variant)
    assert 0.5 < chances[batches.WIN] < 0.6
