"""The targets work on their seeds, without atheris."""

import pytest

from tests.fuzz.mutating import Mutator
from tests.fuzz.target import MODULES, as_input, load


def _case(name):
    """A target that needs a whole club takes seconds."""
    return pytest.param(name, marks=[pytest.mark.long] * (MODULES[name] in ("chat", "pages")))


@pytest.mark.parametrize("name", [_case(name) for name in MODULES])
def test_a_target_holds_on_its_seeds_and_accepts_most_of_them(name):
    target = load(name)
    with target.setting:
        seeds = target.inputs()
        refused = [seed for seed in seeds if not target.run(seed)]
    assert len(refused) < len(seeds) / 2, refused
    assert max(map(len, seeds)) <= target.longest


def test_the_mutator_inserts_words_changes_numbers_and_repeats():
    seed = as_input(0, "8/5")
    mutator = Mutator([seed], ["bar"])
    mutated = {mutator.mutate(seed, number) for number in range(3000)}
    assert {as_input(0, text) for text in ("bar/5", "8/0", "8/", "88/5")} <= mutated
