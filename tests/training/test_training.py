"""One test to a subject, since each process that runs any of them spends seconds compiling."""

from dataclasses import replace

import numpy as np
import pytest
import typer

from chatbot.analysis.levels import Engine
from chatbot.api import BACKGAMMON, NARDE, SESSION, Pair, Position, Ruleset
from chatbot.engine import batches, jobs, network
from chatbot.engine.network import Network
from chatbot.engine.search import ROLLS
from chatbot.rules.game import Cube
from chatbot.rules.plays import legal_plays
from tests.support.games import random_match
from training import duel, selfplay
from training import train as training
from training.moves import Workspace, board_of, plays, position_of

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
        training.train(
            "backgammon", 6 * training.ROUND, out, 16, 0, plain=True, rate=0.01, seed=seed
        )
        return Network.load(out).rows

    def stopping(self, whole_round=training.Trainer.round):
        if self._run.games == 2 * training.ROUND:
            raise KeyboardInterrupt
        return whole_round(self)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(training, "_SAVE_EVERY", 0)
        patch.setattr(training.Trainer, "round", stopping)
        trained("stopped")
    assert np.array_equal(trained("stopped"), trained("whole"))
    assert not np.array_equal(trained("whole"), trained("other", seed=2))
    with pytest.raises(typer.BadParameter, match="another run"):
        trained("whole", seed=2)
    players = Pair(*(duel.player(name, BACKGAMMON) for name in (f"{tmp_path}/whole.npz", "easy")))
    assert duel.play_out(players, BACKGAMMON, 20).wins[0] > 0.7


@BOTH_GAMES
@pytest.mark.parametrize("engine", [Engine.HEURISTIC, Engine.NETWORK])
def test_a_duels_batches_choose_as_the_bot_does(engine, variant):
    rules = Ruleset(variant, SESSION, max_cube=1)
    matches = [
        replace(match, rules=rules, game=replace(match.game, cube=Cube()))
        for match in turns(variant, 1)
    ]
    for match, after in zip(matches, duel.player(engine, variant)(matches), strict=True):
        options = jobs.analyse(engine, match).options
        [chosen] = [option for option in options if option.choice.after == after]
        assert chosen.equity == pytest.approx(options[0].equity, abs=1e-4)


def test_mirrored_dice_give_equal_players_a_draw_without_error():
    players = Pair(*(duel.player("medium", NARDE) for _ in range(2)))
    assert str(duel.play_out(players, NARDE, 10)) == (
        "10 games: wins 50.0% ± 0.0%, +0.000 ± 0.000 points a game"
    )
