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


class Network(NamedTuple):
    """Each value of each input picks one of `rows`, and their sum is the first hidden layer.

    Hidden layers are rectified, and the five outputs are the logits of `Chances`.
    """

    limits: NDArray[np.int64]
    rows: Numbers
    middle: Numbers
    """Empty in a network with one hidden layer."""
    middle_bias: Numbers
    last: Numbers
    last_bias: Numbers

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as file:
            weights = (file[name].astype(np.float32) for name in cls._fields[1:])
            return cls(file["limits"], *weights)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **self._replace(rows=self.rows.astype(np.float16))._asdict())

    @property
    def first_rows(self) -> NDArray[np.int64]:
        """Where each input's rows begin."""
        return np.cumsum(self.limits + 1) - self.limits - 1

    def estimate(self, checkers: Checkers, variant: Variant) -> Numbers:
        mine, theirs = np.ascontiguousarray(checkers.transpose(1, 2, 0), np.int64)
        values = np.empty((len(self.limits), len(checkers)), np.int64)
        inputs.describe(mine, theirs, values, variant is NARDE)
        picked = np.minimum(values.T, self.limits) + self.first_rows
        # A batch's positions are much alike, so most rows are picked by none of them.
        is_used = np.bincount(picked.ravel(), minlength=len(self.rows)) > 0
        picks = np.zeros((len(checkers), is_used.sum()), np.float32)
        np.put_along_axis(picks, (is_used.cumsum() - 1)[picked], 1, axis=1)
        hidden = np.maximum(picks @ self.rows[is_used], 0)
        if len(self.middle):
            hidden = np.maximum(hidden @ self.middle.T + self.middle_bias, 0)
        logits = (hidden @ self.last.T + self.last_bias).astype(np.float64)
        return 0.5 + 0.5 * np.tanh(logits / 2)


def estimate(checkers: Checkers, variant: Variant) -> Numbers:
    """By the bear-off table, or else the shipped network. Backgammon's serves all but narde."""
    chances = shipped(variant).estimate(checkers, variant)
    if (is_covered := bear_off.covers(checkers)).any():
        chances[is_covered] = bear_off.chances(checkers[is_covered])
    return chances


@cache
def shipped(variant: Variant) -> Network:
    return Network.load(FOLDER / ("narde.npz" if variant is NARDE else "backgammon.npz"))
