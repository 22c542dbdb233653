"""A network in training: its weights, and the state of the Adam optimiser."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from chatbot.engine.network import Network
from training.moves import THEIRS, Array
from training.selfplay import rows_for

BATCH = 512
_OUTPUTS = 5
_RIVALS_WEIGHT = 8
_RANKING_WEIGHT, _RANKING_SCALE = 10, 0.02
_MOVERS_EQUITY = np.array([-2, -1, -1, 1, 1], np.float32)
"""What each of the next roller's chances is worth to the player who has just moved."""


@dataclass
class Learner:
    """Trains a network's weights with Adam.

    The first layer is stored as the differences between the rows of an input's neighbouring values,
    so that what is learnt about three checkers also applies to four.
    """

    limits: Array
    weights: list[Array]
    """The arrays of `Network`, in the order of its fields from `rows` on."""
    means: list[Array]
    squares: list[Array]
    steps: int = 0

    @classmethod
    def new(cls, limits: Array, wide: int, middle: int, seed: int) -> "Learner":
        normal, top = np.random.default_rng(seed).normal, middle or wide
        start = [
            normal(0, 0.1, ((limits + 1).sum(), wide)),
            normal(0, wide**-0.5, (middle, wide)),
            np.zeros(middle),
            normal(0, 0.3 * top**-0.5, (_OUTPUTS, top)),
            np.array([0, -2, -4.5, -2, -4.5]),
        ]
        weights = [each.astype(np.float32) for each in start]
        means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
        return cls(limits, weights, means, squares)

    @classmethod
    def grown_from(
        cls, net: Network, limits: Array, wide: int, middle: int, seed: int
    ) -> "Learner":
        """Return a learner that gives the same chances as `net`, with more inputs or units."""
        learner = cls.new(limits, wide, middle, seed)
        first, second, second_bias, last, last_bias = learner.weights
        old_middle, old_wide = net.middle.shape
        differences = [
            np.diff(rows, axis=0, prepend=0) * len(rows) ** 0.5
            for rows in np.split(net.rows, net.first_rows[1:])
        ]
        first[:, :old_wide] = 0
        first[: len(net.rows), :old_wide] = np.concatenate(differences)
        second[:old_middle] = last[:] = 0
        second[:old_middle, :old_wide], second_bias[:old_middle] = net.middle, net.middle_bias
        last[:, :old_middle], last_bias[:] = net.last, net.last_bias
        return learner

    @property
    def network(self) -> Network:
        return Network(
            self.limits, _cumulative_rows(self.weights[0], self.limits), *self.weights[1:]
        )

    def learn(
        self, boards: Array, targets: Array, is_narde: bool, rate: float, *, ranks: bool = False
    ) -> float:
        """Take a gradient step on the cross-entropy. Return the mean squared error for wins.

        `boards` may have a row of rival plays for each turn. The differences between rivals then
        count for more than what they share, since only the differences decide a play. A network
        that only `ranks` learns above all which of them is best.
        """
        net = self.network
        picked, hidden = _first_layer(net, net.first_rows, boards.reshape(-1, 2 * THEIRS), is_narde)
        top = np.maximum(hidden @ net.middle.T + net.middle_bias, 0) if len(net.middle) else hidden
        predicted = 0.5 + 0.5 * np.tanh((top @ net.last.T + net.last_bias) / 2)
        error = (predicted - targets.reshape(-1, _OUTPUTS)).astype(np.float32)
        squared = float(np.mean(error[:, 0] ** 2))
        if ranks:
            gradient, squared = _ranking_gradient(predicted.reshape(targets.shape), targets)
            error += gradient.reshape(error.shape)
        elif targets.ndim == 3:
            rivals = error.reshape(targets.shape)
            shared = rivals.mean(axis=1, keepdims=True)
            squared = float(np.mean((rivals - shared)[..., 0] ** 2))
            error = (_RIVALS_WEIGHT * (rivals - shared) + shared).reshape(error.shape)
        at_top = error @ net.last * (top > 0)
        at_middle = at_top if len(net.middle) else at_top[:, :0]
        at_hidden = at_top @ net.middle * (hidden > 0) if len(net.middle) else at_top
        gradients = (
            _first_gradient(picked, at_hidden, self.limits),
            at_middle.T @ hidden,
            at_middle.sum(axis=0),
            error.T @ top,
            error.sum(axis=0),
        )
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for arrays in zip(self.weights, gradients, self.means, self.squares, strict=True):
            _adam(*(each.reshape(-1) for each in arrays), np.float32(rate))
        return squared


def _ranking_gradient(predicted: Array, targets: Array) -> tuple[Array, float]:
    """Return the gradient of the cross-entropy of picking each rival, and the mean squared loss."""

    def shares(chances: Array) -> Array:
        equities = chances @ _MOVERS_EQUITY
        weights = np.exp((equities - equities.max(axis=1, keepdims=True)) / _RANKING_SCALE)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    slopes = _MOVERS_EQUITY * (predicted * (1 - predicted) + 0.02)
    equities, picked = targets @ _MOVERS_EQUITY, (predicted @ _MOVERS_EQUITY).argmax(axis=1)
    lost = equities.max(axis=1) - equities[np.arange(len(picked)), picked]
    gradient = _RANKING_WEIGHT * (shares(predicted) - shares(targets))[..., None] * slopes
    return gradient, float(lost.mean() ** 2)


@njit(fastmath=True)
def _cumulative_rows(differences: Array, limits: Array) -> Array:
    """Sum the stored differences into the first layer's rows.

    The differences are scaled down more for an input with many values.
    """
    rows, row = np.empty_like(differences), 0
    for limit in limits:
        scale = np.float32((limit + 1) ** -0.5)
        for unit in range(rows.shape[1]):
            rows[row, unit] = scale * differences[row, unit]
        for at in range(row + 1, row + limit + 1):
            for unit in range(rows.shape[1]):
                rows[at, unit] = rows[at - 1, unit] + scale * differences[at, unit]
        row += limit + 1
    return rows


@njit(fastmath=True)
def _first_layer(
    net: Network, first_rows: Array, boards: Array, is_narde: bool
) -> tuple[Array, Array]:
    picked = np.empty((len(boards), len(net.limits)), np.int64)
    hidden, rows = np.zeros((len(boards), net.rows.shape[1]), np.float32), net.rows
    for index in range(len(boards)):
        board = boards[index].astype(np.int64)
        rows_for(net, first_rows, board[:THEIRS], board[THEIRS:], is_narde, picked[index])
        for row in picked[index]:
            for unit in range(hidden.shape[1]):
                hidden[index, unit] += rows[row, unit]
    return picked, np.maximum(hidden, np.float32(0))


@njit(fastmath=True)
def _first_gradient(picked: Array, at_hidden: Array, limits: Array) -> Array:
    width = at_hidden.shape[1]
    gradient, end = np.zeros(((limits + 1).sum(), width), np.float32), 0
    for index in range(len(picked)):
        for row in picked[index]:
            for unit in range(width):
                gradient[row, unit] += at_hidden[index, unit]
    for limit in limits:
        end += limit + 1
        for row in range(end - 2, end - limit - 2, -1):
            for unit in range(width):
                gradient[row, unit] += gradient[row + 1, unit]
    # Adam ignores a gradient's scale, so the scale in `_cumulative_rows` is left out.
    return gradient


@njit(fastmath=True, error_model="numpy")
def _adam(weights: Array, gradient: Array, mean: Array, square: Array, rate: np.float32) -> None:
    # Adding this keeps the averages from decaying into subnormal numbers, which are slow.
    tiny = np.float32(1e-12)
    for at in range(len(weights)):
        mean[at] += np.float32(0.1) * (gradient[at] + tiny - mean[at])
        square[at] += np.float32(0.001) * (gradient[at] * gradient[at] + tiny - square[at])
        weights[at] -= rate * mean[at] / (np.sqrt(square[at]) + np.float32(1e-4))
