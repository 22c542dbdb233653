"""bgsage's first impressions of backgammon positions, as targets to learn."""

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
        """The games' boards and their rivals, with the roller's chances in each."""
        boards = np.unique(np.concatenate([games.boards, games.rivals]), axis=0)
        boards = boards[boards[:, THEIRS + OFF] < CHECKERS]
        # It judges for the player who has just moved, whose points it numbers as they do.
        theirs, mine = boards[:, THEIRS:], boards[:, BAR::-1]
        seen = np.column_stack([mine[:, 0], (theirs - mine)[:, 1:BAR], theirs[:, BAR]])
        chances = [self._evaluate(board, board)["probs"] for board in seen.tolist()]
        return boards, batches.flipped(np.array(chances, np.float32))
