"""Evaluating the end of a game of narde under the last-roll option.

The judges know nothing of draws, so the last roll itself and two-sided bear-offs are computed here.
A *spread* is the probability of each of `_RESULTS`. In `Chances`, a draw counts as half a win.
"""

import numpy as np

from chatbot.analysis.options import Chances, Choice, CubeAction, Option
from chatbot.engine import batches, bear_off
from chatbot.engine.batches import Numbers
from chatbot.engine.search import ODDS, ROLLS
from chatbot.engine.stakes import Stakes
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.position import CHECKERS, HOME, Position

_RESULTS = np.arange(-3, 4)
"""The points that the mover can win, from a lost koks through a draw to a won koks."""


def covers(match: Match) -> bool:
    """Return whether every play in `match` can be evaluated here."""
    if not match.rules.has_last_roll:
        return False
    checkers = batches.checkers_of([match.game.position])
    return match.is_last_roll or bool(bear_off.covers(checkers)[0])


def option(match: Match, stakes: Stakes, play: Play) -> Option:
    """Evaluate a play that bears off the last checker, or any play in a match that is covered."""
    return _as_option(play, _spread_after(match, stakes, play.after), stakes)


def before_rolling(match: Match, stakes: Stakes) -> Option:
    return _as_option(CubeAction.NO_DOUBLE, ODDS @ _best_spreads(match, stakes), stakes)


def luck(match: Match, stakes: Stakes) -> float:
    equities = _equity(_best_spreads(match, stakes), stakes)
    return float(equities[ROLLS.index(match.turn.roll)] - ODDS @ equities)


def _best_spreads(match: Match, stakes: Stakes) -> Numbers:
    """Return the spread after the best play of each of `ROLLS`."""
    position, best = match.game.position, []
    for roll in ROLLS:
        reached = match.rules.turn(position, roll).plays or [position]
        spreads = np.array([_spread_after(match, stakes, after) for after in reached])
        best.append(spreads[_equity(spreads, stakes).argmax()])
    return np.array(best)


def _spread_after(match: Match, stakes: Stakes, after: Position) -> Numbers:
    game = match.game
    if match.is_last_roll:
        return _certain(-(match.last_roll_loss(after) or 0))
    if not after.is_won:
        if game.mover is game.opener:
            return _openers_bear_off(after, is_seconds_turn=True)
        return _openers_bear_off(after.flipped(), is_seconds_turn=False)[::-1]
    reply = match.changed(
        position=after.flipped(), mover=game.mover.other, roll=None, turns=game.turns + 1
    )
    if reply.is_last_roll:
        return (ODDS @ _best_spreads(reply, stakes.flipped))[::-1]
    return _certain(match.margin(after))


def _openers_bear_off(position: Position, *, is_seconds_turn: bool) -> Numbers:
    """Return the spread of the player who moved first, as whom `position` is seen."""
    mine, theirs = bear_off.index_of(batches.checkers_of([position])[0, :, 1 : HOME + 1])
    last, first = bear_off.rolls_until(off=CHECKERS), bear_off.rolls_until(off=1)
    rolls = np.arange(last.shape[1])
    # By the rolls that each side needs: how many rounds before the opponent the opener finishes.
    lead = rolls[None, :] - rolls[:, None] - is_seconds_turn
    win, draw, loss = (last[mine] @ case @ last[theirs] for case in (lead > 0, lead == 0, lead < 0))
    mars_won = min(last[mine] @ (lead > 0) @ first[theirs], win)
    mars_lost = min(first[mine] @ (lead < 0) @ last[theirs], loss)
    spread = np.array([0, mars_lost, loss - mars_lost, draw, win - mars_won, mars_won, 0], float)
    return np.asarray(spread / spread.sum())


def _certain(result: int) -> Numbers:
    return np.asarray(result == _RESULTS, float)


def _equity(spreads: Numbers, stakes: Stakes) -> Numbers:
    return stakes.to_equity(spreads @ np.array([stakes.payoff(int(each)) for each in _RESULTS]))


def _as_option(choice: Choice, spread: Numbers, stakes: Stakes) -> Option:
    koks_lost, mars_lost, _lost, drawn, won, mars_won, koks_won = spread.tolist()
    win = drawn / 2 + won + mars_won + koks_won
    chances = Chances(win, mars_won + koks_won, koks_won, mars_lost + koks_lost, koks_lost)
    return Option(choice, float(_equity(spread, stakes)), chances)
