"""Rollouts against gnubg's on real contact positions, and what taking out the luck saves.

python -m benchmarks.rollouts [POSITIONS [BLOCKS [CUBE]]]

gnubg also rolls each position out at 1-ply, which shows how far two rollouts differ only because
their games are played differently.

With a CUBE of 1 the games have a cube. Only their equities can then be compared, because gnubg ends
a game at a drop, and takes its network's estimate for the chances.
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import random
import sys
import time
from dataclasses import replace
from itertools import combinations

import numpy as np

from benchmarks import corpus, gnubg
from chatbot.analysis.rollouts import BLOCK
from chatbot.api import BACKGAMMON, NARDE, SESSION, Match, Pair, Ruleset
from chatbot.engine import batches, jobs, rollouts
from chatbot.engine.batches import Numbers
from chatbot.rules.game import Cube
from chatbot.rules.variants import Variant
from training import duel

_COLUMNS = {"win": 0, "gammon won": 1, "gammon lost": 3, "equity": 5}
_PLAIN_GAMES = 1000
_ROUNDING = 0.0001
"""gnubg's last digit."""


def main(count: int = 20, blocks: int = 4, cube: int = 0) -> None:
    found, seconds = [], np.zeros(2)
    for seed, match in enumerate(_contact_positions(has_cube=bool(cube))[:count], start=1):
        play, *shallow, cpu = gnubg.roll_out(match, blocks * BLOCK, seed)
        _play, *deeper, _cpu = gnubg.roll_out(match, blocks * BLOCK, seed + 100, plies=1)
        start = time.process_time()
        games = np.vstack([jobs.roll_out(match, play, seed, at, BLOCK) for at in range(blocks)])
        seconds += time.process_time() - start, cpu
        ours = games.mean(axis=0), games.std(axis=0, ddof=1) / len(games) ** 0.5
        found.append((ours, shallow, deeper))
    print(f"{len(found)} positions from {corpus.SOURCE}, {blocks * BLOCK} games each")
    print(f"CPU: {seconds[0]:.0f} s, which is {seconds[0] / seconds[1]:.2f} of gnubg's at 0-ply")
    compare(np.array(found), list(_COLUMNS)[-1 if cube else 0 :])
    for variant in () if cube else (BACKGAMMON, NARDE):
        _variance_saved(variant)


def compare(found: Numbers, columns: list[str]) -> None:
    """`found` is indexed by position, player, mean or standard error, and column."""
    players = zip(("We", "gnubg 0-ply", "gnubg 1-ply"), found.transpose(1, 2, 0, 3), strict=True)
    for (name, (means, errors)), (other, (their_means, their_errors)) in combinations(players, 2):
        print(f"{name} against {other}")
        gaps = means - their_means
        scores = np.abs(gaps) / np.maximum(np.hypot(errors, their_errors), _ROUNDING)
        for column in columns:
            at = _COLUMNS[column]
            print(
                f"  {column:12} errors {errors[:, at].mean():.4f}",
                f"and {their_errors[:, at].mean():.4f}, mean gap {gaps[:, at].mean():+.4f},",
                f"largest {np.abs(gaps[:, at]).max():.3f}; in joint errors:",
                f"RMS {np.mean(scores[:, at] ** 2) ** 0.5:.2f},",
                f"{(scores[:, at] < 2).sum()} within two",
            )


def _contact_positions(*, has_cube: bool) -> list[Match]:
    """Return real plays in contact, as in a session with the cube in the centre."""
    real = [match for _, (match, _) in corpus.real_decisions() if match.game.roll]
    random.Random(1).shuffle(real)
    rules = Ruleset(length=SESSION, max_cube=64 if has_cube else 1)
    return [
        Match(rules, Pair(0, 0), replace(match.game, cube=Cube(), crawford=False))
        for match in real
        if len(match.turn.plays) > 1
        and batches.in_contact(batches.checkers_of(list(match.turn.plays)), BACKGAMMON).all()
    ]


def _variance_saved(variant: Variant) -> None:
    """Compare cubeless games from the start with their luck taken out, and played plainly."""
    stakes, expert = duel.cubeless(variant), duel.player("expert", variant)
    starts, start = batches.checkers_of([variant.start] * BLOCK), time.process_time()
    dice = (rollouts.shared_dice(1, block) for block in range(3))
    adjusted = [rollouts.play_out(jobs.ROLLOUT_PLAYER, starts, stakes, each)[1] for each in dice]
    middle, plain = time.process_time(), list[Numbers]()
    for number, turns in enumerate(duel.turns_of(Pair(expert, expert), variant, _PLAIN_GAMES, 1)):
        if len(ended := turns.after[batches.is_over(turns.after)]):
            lost = stakes.dead_cube_payoff(jobs.ROLLOUT_PLAYER.evaluate(ended, variant)[0])
            plain.append(lost if number % 2 else -lost)
    cost = (middle - start) / (3 * BLOCK) / ((time.process_time() - middle) / _PLAIN_GAMES)
    ratio = np.concatenate(plain).var() / np.concatenate(adjusted).var()
    print(
        f"{variant.name}: a game has 1/{ratio:.0f} of the variance at {cost:.1f} times the cost,",
        f"so a CPU second leaves 1/{ratio / cost:.1f} of it",
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
