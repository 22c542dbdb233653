from functools import cache

import numpy as np
import pytest

from chatbot.analysis.judgements import counts_towards_pr
from chatbot.analysis.levels import Engine, PrLevel, level_named
from chatbot.analysis.options import CubeAction
from chatbot.api import BACKGAMMON, SESSION, Position, Refusal, Roll, Ruleset
from chatbot.engine import fallible, jobs
from chatbot.rules.dice import seeded_dice
from chatbot.rules.referee import Referee
from chatbot.rules.variants import VARIANTS
from tests.support.games import at

MONEY = Ruleset(length=SESSION, beavers=True)
PRS = [2, 5, 12, 25, 40]


def quickly(match):
    return jobs.analyse_quickly(Engine.DEEP_NETWORK, match)


@cache
def decisions(variant):
    """The counted plays of three games that `pr12` plays against itself."""
    found = []
    for seed in range(3):
        referee = Referee.begin(Ruleset(variant, 1), seeded_dice(b"sparring", str(seed)))
        while not (match := referee.match).ending:
            if not match.game.roll:
                referee = referee.roll(match.game.mover)
                continue
            analysis = quickly(match)
            found += [analysis] * counts_towards_pr(analysis, analysis.best.choice)
            place = np.random.default_rng(len(found)).multinomial(1, fallible.odds(analysis, 12))
            referee = referee.play(match.game.mover, analysis.options[place.argmax()].choice.steps)
    return found


def mean_loss(analysis, pr):
    return fallible.odds(analysis, pr) @ [analysis.loss(each.choice) for each in analysis.options]


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_level_loses_about_what_its_name_says(variant):
    found = [500 * np.mean([mean_loss(each, pr) for each in decisions(variant)]) for pr in PRS]
    assert found == sorted(found)
    # Three games are few, and the engine cannot see its own errors, which are half of pr2's.
    assert found[1:] == pytest.approx(PRS[1:], rel=0.4)


@pytest.mark.long
def test_even_the_weakest_level_is_far_from_random_and_never_throws_a_game_away():
    odds, losses = zip(
        *(
            (
                fallible.odds(each, 40),
                np.array([each.loss(option.choice) for option in each.options]),
            )
            for each in decisions(BACKGAMMON)
        ),
        strict=True,
    )
    assert np.concatenate(odds) @ np.concatenate(losses) < sum(map(np.mean, losses)) / 1.5
    assert np.concatenate(odds)[np.concatenate(losses) > 0.6].sum() == 0


def test_no_level_doubles_at_the_start_or_drops_or_beavers_absurdly():
    start = quickly(at(BACKGAMMON.start, rules=MONEY).match)
    assert fallible.odds(start, 40).tolist() == [1, 0]
    doubled = quickly(at(BACKGAMMON.start, rules=MONEY, doubled=True).match)
    assert fallible.odds(doubled, 40)[doubled.options.index(doubled.option(CubeAction.DROP))] == 0
    hopeless = quickly(at(Position.of({2: 1, 3: 1}, {1: 2}), rules=MONEY, doubled=True).match)
    beaver = hopeless.options.index(hopeless.option(CubeAction.BEAVER))
    assert fallible.odds(hopeless, 40)[beaver] == 0


def test_a_weaker_level_misses_more_doubles():
    analysis = quickly(at(Position.of({5: 1, 2: 1}, {1: 2}), rules=MONEY).match)
    assert analysis.best.choice is CubeAction.DOUBLE
    missed = [fallible.odds(analysis, pr)[1] for pr in PRS]
    assert missed == sorted(missed)
    assert missed[0] < missed[-1] / 2


@pytest.mark.long
def test_the_seed_varies_the_mistakes_and_repeats_them():
    def choice(seed):
        return jobs.analyse_at_pr(Engine.DEEP_NETWORK, match, 25, seed).best.choice

    match = at(BACKGAMMON.start, roll=Roll(4, 3)).match
    choices = list(map(choice, range(12)))
    assert len(set(choices)) > 2
    assert choices == list(map(choice, range(12)))


@pytest.mark.parametrize("name", ["pr12", "PR12", " PR 12 ", "pr-12", "pr012"])
def test_a_level_is_read_as_people_write_it(name):
    assert (level_named(name), level_named(name).pr) == ("pr12", 12)


@pytest.mark.parametrize(
    "name",
    ["pr1", "pr41", "pr0", "pr", "pr2.5", "adaptive", pytest.param("pr" + "9" * 5000, id="huge")],
)
def test_a_level_out_of_range_is_refused_with_the_limits(name):
    with pytest.raises(Refusal, match=r"pr2.* to pr40"):
        level_named(name)


@pytest.mark.parametrize(("pr", "level"), [(0, 2), (7.6, 8), (90, 40)])
def test_the_adaptive_level_is_the_nearest_that_exists(pr, level):
    assert (PrLevel.matching(pr).pr, PrLevel.matching(pr).is_adaptive) == (level, True)
