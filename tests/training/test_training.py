"""One test to a subject, since each process that runs any of them spends seconds compiling."""

import numpy as np
import pytest
import typer

from chatbot.analysis.levels import Engine
from chatbot.api import BACKGAMMON, NARDE, Pair, Position, Ruleset
from chatbot.engine import batches, inputs, jobs, network
from chatbot.engine.fallible import Choices, Habits
from chatbot.engine.network import Network
from chatbot.engine.search import ROLLS, Search
from chatbot.rules.plays import legal_plays
from tests.support.games import random_match
from training import duel, levels, refine, runs, selfplay
from training import train as training
from training.learner import Learner
from training.moves import Workspace, board_of, plays, position_of

pytestmark = pytest.mark.long

BOTH_GAMES = pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda each: each.name)


def turns(variant, seeds):
    rules = Ruleset(variant, 1)
    played = (each.match for seed in range(seeds) for each in random_match(rules, seed, resigns=0))
    return [match for match in played if match.game.roll and not match.ending]


@BOTH_GAMES
def test_the_compiled_plays_are_those_of_the_rules(variant):
    workspace, positions = Workspace.new(), [match.game.position for match in turns(variant, 3)]
    if variant is NARDE:
        almost_a_wall = {24: 7, 11: 1, 10: 1, 9: 2, 8: 1, 7: 1, 13: 2}
        positions += [Position.of(almost_a_wall, {24: 15}), Position.of({24: 15}, {24: 14, 18: 1})]
    for position in positions:
        for roll in ROLLS:
            compiled = plays(board_of(position), roll.high, roll.low, variant is NARDE, workspace)
            expected = [play.after for play in legal_plays(position, roll, variant)] or [position]
            assert sorted(map(position_of, compiled)) == sorted(expected), (position, roll)


@BOTH_GAMES
def test_the_compiled_network_is_the_one_that_the_bot_runs(variant):
    net = network.shipped_network(variant)
    reached = [match.game.position for match in turns(variant, 1)]
    compiled = np.empty((len(reached), 5), np.float32)
    boards = np.array([board_of(each) for each in reached])
    selfplay.evaluate_plays(net, net.first_rows, boards, variant is NARDE, compiled)
    checkers = batches.checkers_of([each.flipped() for each in reached])
    expected = batches.flipped(net.estimate(checkers, variant))
    assert compiled[:, 0] == pytest.approx(expected[:, 0], abs=1e-4)


def test_training_learns_and_gives_one_result_for_a_seed_however_it_is_stopped(
    tmp_path, monkeypatch
):
    def trained(name, seed=1):
        out = tmp_path / f"{name}.npz"
        training.train("backgammon", 6 * runs.ROUND, out, 16, 0, plain=True, rate=0.01, seed=seed)
        return Network.load(out).rows

    def stopping(self, run, whole_round=training.Trainer.round):
        if run.games == 2 * runs.ROUND:
            raise KeyboardInterrupt
        return whole_round(self, run)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(runs, "_SAVE_EVERY", 0)
        patch.setattr(training.Trainer, "round", stopping)
        trained("stopped")
    assert np.array_equal(trained("stopped"), trained("whole"))
    assert not np.array_equal(trained("whole"), trained("other", seed=2))
    with pytest.raises(typer.BadParameter, match="another run"):
        trained("whole", seed=2)
    players = Pair(*(duel.player(name, BACKGAMMON) for name in (f"{tmp_path}/whole.npz", "easy")))
    assert duel.play_out(players, BACKGAMMON, 20).wins[0] > 0.7


def test_a_grown_network_starts_with_the_chances_of_the_one_that_it_came_from():
    small = Learner.new(inputs.NARDE_LIMITS, 8, 4, seed=1).network
    grown = Learner.grown_from(small, inputs.REFINED_NARDE_LIMITS, 12, 6, seed=2).network
    checkers = batches.checkers_of([match.game.position for match in turns(NARDE, 1)])
    assert grown.middle.shape == (6, 12)
    assert grown.estimate(checkers, NARDE) == pytest.approx(
        small.estimate(checkers, NARDE), abs=1e-5
    )


def test_a_sieve_learns_to_rank_and_a_network_learns_from_its_lookahead(tmp_path):
    def residual(path):
        search, stakes = Search(Network.load(path).estimate), duel.cubeless(BACKGAMMON)
        one, two = (search.values(positions, stakes, depth, None).equities for depth in (1, 2))
        return np.abs(one - two).mean()

    positions = [match.game.position for match in turns(BACKGAMMON, 1)[::4]]
    new, sieve, refined = (tmp_path / f"{name}.npz" for name in ("new", "sieve", "refined"))
    refine.sieve("backgammon", network.FOLDER / "backgammon.npz", 12 * runs.ROUND, sieve)
    players = Pair(*(duel.player(name, BACKGAMMON) for name in (str(sieve), "easy")))
    assert duel.play_out(players, BACKGAMMON, 8).wins[0] > 0.7
    shipped = network.shipped_network(BACKGAMMON)
    noise = np.random.default_rng(1).normal(0, 0.1, shipped.rows.shape)
    shipped._replace(rows=shipped.rows + noise).save(new)
    refine.refine("backgammon", new, sieve, 4 * runs.ROUND, refined, rate=0.01)
    assert residual(refined) < 0.9 * residual(new)


def test_the_fit_finds_the_habits_with_which_choices_were_made():
    rng, looks = np.random.default_rng(1), [3, 0.5, -0.4, 0, 0, 0]
    habits, observed = Habits(0.5, 0.6, looks, [], {}), []
    for number in range(1500):
        choices = Choices(np.append(0, rng.exponential(0.06, 5)), rng.normal(0, 0.5, (6, 6)), False)
        chosen = rng.choice(6, p=choices.odds(habits, care=(8, 16)[number % 2]))
        observed.append(levels.Observed(number % 2, choices, chosen))
    found = levels.fit_habits(observed)
    assert found.power == pytest.approx(0.5, abs=0.16)
    assert found.looks == pytest.approx(looks, abs=0.3)


@BOTH_GAMES
@pytest.mark.parametrize("engine", [Engine.HEURISTIC, Engine.NETWORK])
def test_a_duels_batches_choose_as_the_bot_does(engine, variant):
    rules, played = duel.cubeless(variant).rules, turns(variant, 1)
    boards = batches.checkers_of([match.game.position for match in played])
    rolls = np.arange(len(boards)) % len(ROLLS)
    reached = duel.player(engine, variant)(boards, rolls)
    for board, roll, after in zip(boards, rolls, reached, strict=True):
        options = jobs.analyse(engine, duel.match_of(board, roll, rules)).options
        [chosen] = [
            each for each in options if each.choice.after == position_of(after[::-1].ravel())
        ]
        assert chosen.equity == pytest.approx(options[0].equity, abs=2e-4)


def test_a_duel_without_luck_gives_the_result_that_plain_games_do():
    players = Pair(*(duel.player(name, BACKGAMMON) for name in ("expert", "medium")))
    won = sum(
        batches.is_over(each.after).sum() * (number % 2 == seat)
        for seat, order in enumerate([players, Pair(*players[::-1])])
        for number, each in enumerate(duel.turns_of(order, BACKGAMMON, 300, seed=2))
    )
    wins, error = duel.play_out(players, BACKGAMMON, 40).wins
    assert won / 600 > 0.6
    assert error < 0.04  # Plain games would give 0.07.
    assert wins == pytest.approx(won / 600, abs=0.1)


def test_mirrored_dice_give_equal_players_a_draw_without_error():
    players = Pair(*(duel.player("medium", NARDE) for _ in range(2)))
    assert str(duel.play_out(players, NARDE, 10)) == (
        "10 games: wins 50.0% ± 0.0%, +0.000 ± 0.000 points a game"
    )
