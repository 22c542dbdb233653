"""Fitting the levels by PR: how people err, and how much care gives each PR.

It reads the real matches in the folder that SHESHBESH_DATA names, and needs GNU Backgammon. Only
the even-numbered matches are used, so that `benchmarks.sparring` can test on the others.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import typer

from benchmarks import corpus, gnubg
from chatbot.analysis.judgements import counts_towards_pr
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis
from chatbot.engine import jobs
from chatbot.engine.batches import Numbers
from chatbot.engine.fallible import CUBE, LOOKS, Choices, Habits
from chatbot.match.tutoring import make_choice
from chatbot.rules.dice import seeded_dice
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import BACKGAMMON, VARIANTS, Variant
from training import duel
from training.runs import Out

_PRS = [2.0, 3.0, 5.0, 8.0, 12.0, 18.0, 25.0, 32.0, 40.0]
_POWERS = np.arange(0.2, 1.01, 0.05)
_WORST = 0.6
_OWN_GAMES = 16
_OWN_MATCHES = 30


class Observed(NamedTuple):
    player: int
    choices: Choices
    chosen: int


def levels(out: Out) -> None:
    """Fit the habits of the levels by PR, and write them into OUT."""
    if not corpus.DATA:
        raise typer.BadParameter("SHESHBESH_DATA must name the folder with the real matches.")
    real = corpus.real_decisions(half=0)
    observed, plays = [], []
    for player, (match, choice) in real:
        analysis = jobs.analyse_quickly(Engine.DEEP_NETWORK, match)
        if counts_towards_pr(analysis, choice):
            choices, chosen = Choices.of(analysis), analysis.options.index(analysis.option(choice))
            if choices.losses[chosen] <= _WORST:
                observed.append(Observed(player, choices, chosen))
            plays += [analysis] * bool(match.game.roll)
    habits = fit_habits(observed)
    care, own_losses = _care_by_gnubg(habits, plays)
    cubes = [each.choices for each in observed if each.choices.is_cube] + _own_cube_decisions()
    losses = [each.losses.clip(0, _WORST) for each in cubes]
    cares = {BACKGAMMON.name: care, CUBE: [_care(habits, cubes, losses, pr / 500) for pr in _PRS]}
    for variant in VARIANTS.values():
        if variant is not BACKGAMMON:
            turns = _own_turns(variant)
            losses = [each.losses for each in turns]
            cares[variant.name] = [_care(habits, turns, losses, mean) for mean in own_losses]
    out.write_text(json.dumps(habits._replace(care=cares)._asdict(), indent=1) + "\n", "utf-8")
    print(f"{len(observed)} decisions: power {habits.power}")
    print(dict(zip(LOOKS, habits.looks, strict=True)))


def fit_habits(observed: Sequence[Observed]) -> Habits:
    """Return the habits under which the observed choices are likeliest.

    Each player has a care of their own, so that a mix of strengths is not taken for a habit.
    """
    players = {player: place for place, player in enumerate({each.player for each in observed})}
    fits = {}
    for power in _POWERS.round(2).tolist():
        rows = []
        for player, choices, chosen in observed:
            is_open = choices.losses <= _WORST
            cares = np.zeros((is_open.sum(), len(players) + 1))
            cares[:, -1 if choices.is_cube else players[player]] = -choices.sizes(power)[is_open]
            rows.append((np.hstack([choices.looks[is_open], cares]), int(is_open[:chosen].sum())))
        fits[power] = _most_likely(rows)
    power = max(fits, key=lambda each: fits[each][0])
    return Habits(power, _WORST, fits[power][1][: len(LOOKS)].round(3).tolist(), _PRS, {})


def _most_likely(rows: Sequence[tuple[Numbers, int]]) -> tuple[float, Numbers]:
    """Fit a conditional logit by Newton's method. Return its log likelihood and its weights."""
    weights = np.zeros(rows[0][0].shape[1])
    for _ in range(12):
        likelihood, slope, curve = 0.0, -1e-4 * weights, 1e-4 * np.eye(len(weights))
        for values, chosen in rows:
            logs = values @ weights
            logs -= np.logaddexp.reduce(logs)
            centred = values - np.exp(logs) @ values
            likelihood += logs[chosen]
            slope = slope + centred[chosen]
            curve += centred.T @ (centred * np.exp(logs)[:, None])
        weights += np.linalg.solve(curve, slope)
    return likelihood, weights


def _care(
    habits: Habits, turns: Sequence[Choices], losses: Sequence[Numbers], mean: float
) -> float:
    """Return the care with which the mean of `losses` over `turns` is `mean`."""
    low, high = 0.1, 500.0
    for _ in range(16):
        care = (low * high) ** 0.5
        low, high = (care, high) if _mean_loss(habits, turns, losses, care) > mean else (low, care)
    return round(float(care), 2)


def _mean_loss(
    habits: Habits, turns: Sequence[Choices], losses: Sequence[Numbers], care: float
) -> float:
    pairs = zip(turns, losses, strict=True)
    return float(np.mean([turn.odds(habits, care) @ lost for turn, lost in pairs]))


def _care_by_gnubg(habits: Habits, plays: Sequence[Analysis]) -> tuple[list[float], list[float]]:
    """Return the care for each of `_PRS` by gnubg, and the mean loss that our engine sees there."""
    judged = gnubg.hints([each.match for each in plays])[0]
    losses = [
        np.array([gnubg.loss(equities, option.choice) for option in analysis.options])
        for analysis, equities in zip(plays, judged, strict=True)
    ]
    turns = list(map(Choices.of, plays))
    cares = [_care(habits, turns, losses, pr / 500) for pr in _PRS]
    return cares, [
        _mean_loss(habits, turns, [each.losses for each in turns], care) for care in cares
    ]


def _own_turns(variant: Variant) -> list[Choices]:
    """Return decisions from games of `expert` against `medium`, since there are no real ones."""
    players = Pair(duel.player("expert", variant), duel.player("medium", variant))
    rules = Ruleset(variant, 5)
    analyses = (
        jobs.analyse_quickly(Engine.DEEP_NETWORK, duel.match_of(board, roll, rules))
        for turns in duel.turns_of(players, variant, _OWN_GAMES, seed=0)
        for board, roll in zip(turns.before, turns.rolls, strict=True)
    )
    return [Choices.of(each) for each in analyses if counts_towards_pr(each, each.best.choice)]


def _own_cube_decisions() -> list[Choices]:
    """Return the counted cube decisions of `expert`'s matches, since the real ones are too few."""
    found = []
    for number in range(_OWN_MATCHES):
        referee = Referee.begin(Ruleset(BACKGAMMON, 5), seeded_dice(b"cube", str(number)))
        while not (match := referee.match).ending:
            if not (match.game.roll or match.game.doubled) and match.doubling_obstacle:
                referee = referee.roll(match.game.mover)
                continue
            engine = Engine.NETWORK if match.game.roll else Engine.DEEP_NETWORK
            analysis = jobs.analyse_quickly(engine, match)
            if not match.game.roll and counts_towards_pr(analysis, analysis.best.choice):
                found.append(Choices.of(analysis))
            referee = make_choice(referee, analysis.best.choice)
    return found
