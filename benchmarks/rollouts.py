"""Rollouts against gnubg's on real contact positions, and what taking out the luck saves.

python -m benchmarks.rollouts [POSITIONS [BLOCKS [CUBE]]]

With a CUBE of 1 the games have a cube. Only their equities can then be compared, because gnubg ends
a game at a drop, and takes its network's estimate for the chances.
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import random
import sys
import time
from dataclasses import replace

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
    gaps, errors, seconds = [], [], np.zeros(2)
    for seed, match in enumerate(_contact_positions(has_cube=bool(cube))[:count], start=1):
        play, theirs, their_errors, cpu = gnubg.roll_out(match, blocks * BLOCK, seed)
        start = time.process_time()
        games = np.vstack([jobs.roll_out(match, play, seed, at, BLOCK) for at in range(blocks)])
        seconds += time.process_time() - start, cpu
        gaps.append(games.mean(axis=0) - theirs)
        errors.append((games.std(axis=0, ddof=1) / len(games) ** 0.5, their_errors))
    print(f"{len(gaps)} positions from {corpus.SOURCE}, {blocks * BLOCK} games each")
    print(f"CPU: {seconds[0]:.0f} s, which is {seconds[0] / seconds[1]:.2f} of gnubg's")
    ours, gnubgs = np.array(errors).transpose(1, 0, 2)
    scores = np.abs(gaps) / np.maximum(np.hypot(ours, gnubgs), _ROUNDING)
    for name, at in list(_COLUMNS.items())[-1 if cube else 0 :]:
        print(
            f"{name:12} errors {ours[:, at].mean():.4f} (gnubg {gnubgs[:, at].mean():.4f}),",
            f"mean gap {np.mean(gaps, axis=0)[at]:+.4f}; in joint errors:",
            f"RMS {np.mean(scores[:, at] ** 2) ** 0.5:.2f}, most {scores[:, at].max():.2f},",
            f"{(scores[:, at] < 2).sum()} within two",
        )
    print("Each equity's gap:", *(f"{gap[-1]:+.3f}" for gap in gaps))
    for variant in () if cube else (BACKGAMMON, NARDE):
        _variance_saved(variant)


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
