"""Who won a recorded game and by how much, from evidence that may be missing or may conflict."""

from typing import NamedTuple

from chatbot.formats.matchfiles.record import Result
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.match import Match
from chatbot.rules.seats import Pair, Seat


class Doubt(Reason):
    """Why a game's winner may be wrong."""

    GUESSED = N_(
        "The file's layout does not show who won, so I assume that the player to move lost."
    )
    UNNAMED = N_("The file does not say who won, so I take the player to move as the loser.")
    DROP = N_("The winner is in doubt: the file also has that player drop a double.")
    SCORE = N_("The winner is in doubt: the next game's score gives this one to the other player.")
    RESULT = N_("The winner is in doubt: the file's result gives this game to the other player.")
    RESIGNATION = N_("The winner is in doubt: the file also has that player resign.")
    MATCH = N_('The winner is in doubt: "and the match" fits only the other player\'s score.')
    DRAW = N_("The file gives this game a winner, but the last roll drew it.")


class Miscount(Reason):
    POINTS = N_("The file gives {recorded} points, and I count {counted}.")


class GameEnd(NamedTuple):
    """A game after its last entry."""

    match: Match
    dropped_by: Seat | None
    resigned_by: Seat | None

    @property
    def borne_off(self) -> list[Seat]:
        """The players with every checker off. It is empty while a last roll is still to play."""
        game = self.match.game
        return [] if self.match.is_last_roll else [s for s in Seat if game.seen_by(s).is_won]

    @property
    def is_drawn(self) -> bool:
        """Whether the player who moved second bore off too, with a last roll."""
        game = self.match.game
        second_moved_last = game.mover is game.opener
        return self.match.rules.has_last_roll and second_moved_last and len(self.borne_off) == 2


class Outcome(NamedTuple):
    winner: Seat | None
    points: int
    notes: list[Refusal]


def outcome(end: GameEnd, result: Result | None, following: Pair[int] | None) -> Outcome:
    """Work out a game's winner and points, with notes on any conflicting evidence.

    `following` is the score before the next game, if there is one.
    """
    if end.is_drawn:
        is_scored = result or following not in (None, end.match.score)
        return Outcome(None, 0, [Refusal(Doubt.DRAW)] if is_scored else [])
    winner, doubts = _winner(end, result, following)
    if winner is None:
        return Outcome(None, 0, [])
    gained = max(following[winner] - end.match.score[winner], 0) if following else 0
    given = (result.points if result else 0) or gained
    points, counted = _points(end, winner, given, gained)
    notes = list(map(Refusal, doubts))
    if counted is not None:
        notes.append(Refusal(Miscount.POINTS, recorded=given, counted=counted))
    return Outcome(winner, points, notes)


def _winner(
    end: GameEnd, result: Result | None, following: Pair[int] | None
) -> tuple[Seat | None, list[Doubt]]:
    """Return the winner by the most reliable evidence, and a doubt for each contradiction."""
    match, game = end.match, end.match.game
    ends_match = result.points if result and result.ends_match else 0
    evidence = {
        Doubt.DROP: [seat for seat in Seat if end.dropped_by is seat.other],
        Doubt.SCORE: [seat for seat in Seat if following and following[seat] > match.score[seat]],
        Doubt.RESULT: [seat for seat in Seat if result and result.winner is seat],
        Doubt.RESIGNATION: [seat for seat in Seat if end.resigned_by is seat.other],
        Doubt.MATCH: [seat for seat in Seat if ends_match and match.wins_match(seat, ends_match)],
    }
    named = {doubt: seats[0] for doubt, seats in evidence.items() if len(seats) == 1}
    for winner in (*end.borne_off, *named.values()):
        return winner, [doubt for doubt, seat in named.items() if seat is not winner]
    if result is None:
        return None, []
    # Players usually resign, or run out of time, on their own turn.
    return game.actor.other, [Doubt.GUESSED if result.points else Doubt.UNNAMED]


def _points(end: GameEnd, winner: Seat, given: int, gained: int) -> tuple[int, int | None]:
    """Return the points won, and our own count if the file's `given` points are wrong."""
    match, cube = end.match, end.match.game.cube
    needed, won = match.rules.length - match.score[winner], match.game.seen_by(winner)
    if winner in end.borne_off or end.dropped_by is not None:
        counted = cube.value * (match.margin(won) if won.is_won else 1)
        # Some sites write only what the match still needed, or play Jacoby without saying so.
        is_jacoby = match.rules.is_session and cube.owner is None and given == 1
        if is_jacoby or 0 < given == needed < counted:
            return given, None
        return given if given == gained > 0 else counted, None if given in (0, counted) else counted
    if given <= max(3 * cube.value, needed):
        return given or cube.value, None
    # One site writes a number in the thousands as a code for a resigned match.
    counted = gained or max(needed, 0) or cube.value
    return counted, counted
