"""Training targets from bgsage's 1-ply evaluations of backgammon positions."""

import numpy as np

from chatbot.engine import batches
from chatbot.engine.sage import Sage
from chatbot.rules.position import BAR, CHECKERS, OFF
from training.moves import THEIRS, Array
from training.selfplay import Games


class Teacher:
    def __init__(self) -> None:
        self._evaluate = Sage().strategy.evaluate_board

    def label(self, games: Games) -> tuple[Array, Array]:
        """Return the games' boards and alternatives, with bgsage's chances for the roller."""
        boards = np.unique(np.concatenate([games.boards, games.alternatives]), axis=0)
        boards = boards[boards[:, THEIRS + OFF] < CHECKERS]
        # bgsage evaluates for the player who has just moved, in that player's point numbers.
        theirs, mine = boards[:, THEIRS:], boards[:, BAR::-1]
        seen = np.column_stack([mine[:, 0], (theirs - mine)[:, 1:BAR], theirs[:, BAR]])
        chances = [self._evaluate(board, board)["probs"] for board in seen.tolist()]
        return boards, batches.flipped(np.array(chances, np.float32))
