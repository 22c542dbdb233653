"""Our own neural networks, evaluated in batches."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbot.engine import bear_off, inputs
from chatbot.engine.batches import Checkers, Numbers
from chatbot.rules.variants import NARDE, Variant

FOLDER = Path(__file__).parent / "networks"
_STEPS = 1024
"""The first layer is saved in steps of one over this, which makes the file a fifth smaller."""
_CACHE_BYTES = 192 * 1024
"""The size of the first layer for as many positions as are evaluated together."""


class Network(NamedTuple):
    """A neural network's weights.

    Each value of each input selects one of `rows`, and their sum is the first hidden layer. Hidden
    layers use ReLU, and the five outputs are the logits of `Chances`.
    """

    limits: NDArray[np.int64]
    rows: Numbers
    middle: Numbers
    """The second hidden layer's weights. Empty in a network with one hidden layer."""
    middle_bias: Numbers
    last: Numbers
    last_bias: Numbers

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as file:
            weights = (file[name].astype(np.float32) for name in cls._fields[1:])
            return cls(file["limits"], *weights)

    def save(self, path: Path) -> None:
        rows = (np.round(self.rows * _STEPS) / _STEPS).astype(np.float16)
        with path.open("wb") as file:
            np.savez_compressed(file, **self._replace(rows=rows)._asdict())

    @property
    def first_rows(self) -> NDArray[np.int64]:
        """The index in `rows` at which each input's rows begin."""
        return np.cumsum(self.limits + 1) - self.limits - 1

    def estimate(self, checkers: Checkers, variant: Variant) -> Numbers:
        values = checkers.reshape(len(checkers), -1).T
        if len(self.limits) > len(values):
            mine, theirs = np.ascontiguousarray(checkers.transpose(1, 2, 0), np.int64)
            values = np.empty((len(self.limits), len(checkers)), np.uint8)
            inputs.encode(mine, theirs, values, variant is NARDE)
        values = np.minimum(values, self.limits.astype(np.uint8)[:, None], order="C")
        size = _CACHE_BYTES // self.rows[0].nbytes
        parts = (values[:, start : start + size] for start in range(0, len(checkers), size))
        logits = np.concatenate([self._logits(part) for part in parts]).astype(np.float64)
        return 0.5 + 0.5 * np.tanh(logits / 2)

    def _logits(self, values: NDArray[np.uint8]) -> Numbers:
        """Return the outputs for inputs that have a column for each position.

        Neighbouring positions are alike, so the inputs that they all share are added only once.
        """
        varies = values.min(axis=1) < values.max(axis=1)
        shared = self.rows[(self.first_rows + values[:, 0])[~varies]].sum(axis=0)
        hidden = np.tile(shared, (values.shape[1], 1))
        picked = np.empty_like(hidden)
        for rows in values[varies] + self.first_rows[varies, None]:
            hidden += self.rows.take(rows, axis=0, out=picked, mode="clip")
        np.maximum(hidden, 0, out=hidden)
        if len(self.middle):
            hidden = np.maximum(hidden @ self.middle.T + self.middle_bias, 0)
        return np.asarray(hidden @ self.last.T + self.last_bias)


def estimate(checkers: Checkers, variant: Variant) -> Numbers:
    """Return chances from the bear-off tables where they apply, and else from the shipped network.

    Every variant except narde uses the backgammon network.
    """
    return with_tables(shipped_network(variant), checkers, variant)


def sieve(checkers: Checkers, variant: Variant) -> Numbers:
    """Return rough chances from a small network, which are good enough to discard poor plays."""
    return with_tables(shipped_sieve(variant), checkers, variant)


@cache
def shipped_network(variant: Variant) -> Network:
    return Network.load(FOLDER / ("narde.npz" if variant is NARDE else "backgammon.npz"))


@cache
def shipped_sieve(variant: Variant) -> Network:
    return Network.load(FOLDER / f"{'narde' if variant is NARDE else 'backgammon'}-sieve.npz")


def with_tables(network: Network, checkers: Checkers, variant: Variant) -> Numbers:
    is_covered = bear_off.covers(checkers)
    if not is_covered.any():
        return network.estimate(checkers, variant)
    chances = np.empty((len(checkers), 5))
    chances[is_covered] = bear_off.chances(checkers[is_covered])
    if not is_covered.all():
        chances[~is_covered] = network.estimate(checkers[~is_covered], variant)
    return chances
