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
        with path.open("wb") as file:
            np.savez_compressed(file, **self._replace(rows=self.rows.astype(np.float16))._asdict())

    @property
    def first_rows(self) -> NDArray[np.int64]:
        """The index in `rows` at which each input's rows begin."""
        return np.cumsum(self.limits + 1) - self.limits - 1

    def estimate(self, checkers: Checkers, variant: Variant) -> Numbers:
        mine, theirs = np.ascontiguousarray(checkers.transpose(1, 2, 0), np.int64)
        values = np.empty((len(self.limits), len(checkers)), np.int64)
        inputs.encode(mine, theirs, values, variant is NARDE)
        picked = np.minimum(values.T, self.limits) + self.first_rows
        # A batch's positions are similar, so most rows are unused and can be left out of the
        # product.
        is_used = np.bincount(picked.ravel(), minlength=len(self.rows)) > 0
        picks = np.zeros((len(checkers), is_used.sum()), np.float32)
        np.put_along_axis(picks, (is_used.cumsum() - 1)[picked], 1, axis=1)
        hidden = np.maximum(picks @ self.rows[is_used], 0)
        if len(self.middle):
            hidden = np.maximum(hidden @ self.middle.T + self.middle_bias, 0)
        logits = (hidden @ self.last.T + self.last_bias).astype(np.float64)
        return 0.5 + 0.5 * np.tanh(logits / 2)


def estimate(checkers: Checkers, variant: Variant) -> Numbers:
    """Return chances from the bear-off table where it applies, and else from the shipped network.

    Every variant except narde uses the backgammon network.
    """
    chances = shipped_network(variant).estimate(checkers, variant)
    if (is_covered := bear_off.covers(checkers)).any():
        chances[is_covered] = bear_off.chances(checkers[is_covered])
    return chances


@cache
def shipped_network(variant: Variant) -> Network:
    return Network.load(FOLDER / ("narde.npz" if variant is NARDE else "backgammon.npz"))
