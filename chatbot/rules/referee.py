"""How a match moves from one state to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chatbot.refusal import Refusal
from chatbot.rules import events
from chatbot.rules.dice import Dice, Roll, Throw
from chatbot.rules.events import Cause, Event, Victory
from chatbot.rules.game import NOBODY, Cube, Game, Phase, Resignation
from chatbot.rules.match import Match, NotNow
from chatbot.rules.movement import Illegal, IllegalPlay, Step
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Margin


class Habits(NamedTuple):
    """A player's settings for what is done automatically, without asking them."""

    roll: bool = True
    """Whether to roll automatically when the player cannot double."""
    forced: bool = True
    """Whether to pass, or make the only legal play, automatically."""


@dataclass(frozen=True)
class Referee:
    """Applies players' actions to a match, and records the resulting `events`.

    Every method returns a new referee, or raises `Refusal` if the rules do not let `seat` do that
    now. When a game ends, the next starts at once, unless the match has been won.
    """

    match: Match
    dice: Dice
    events: tuple[Event, ...] = ()

    @classmethod
    def begin(cls, rules: Ruleset, dice: Dice) -> "Referee":
        """Start the first game. In backgammon and nackgammon, the opening roll is already made."""
        return cls._start_game(rules, dice, Pair(0, 0), number=1, crawford=False, opener=None)

    @classmethod
    def begin_at(cls, match: Match, dice: Dice) -> "Referee":
        """Start the first game in this state, which is not checked. Its roll uses no throw.

        A game that is still before its opening is opened as usual, at the state's score.
        """
        game, score = match.game, match.score
        if match.is_before_opening:
            return cls._start_game(match.rules, dice, score, 1, game.crawford, opener=None)
        given: list[Event] = []
        if game.doubled:
            given.append(events.Doubled(game.mover, game.cube.value * 2))
        elif game.roll:
            given.append(events.Rolled(game.mover, game.roll))
        start = events.Start(game.position, game.cube, game.turns, bool(given))
        began = events.GameBegan(game.mover, 1, score, game.crawford, (), start)
        return cls(match.changed(number=1, throws=0, is_given=bool(given)), dice, (began, *given))

    def roll(self, seat: Seat) -> "Referee":
        """Throw the mover's dice, which passes up the chance to double."""
        self.match.require(seat, Phase.ROLL)
        game = self.match.game
        roll = Roll(*self.dice(game.number, game.throws + 1))
        return self._with_event(events.Rolled(seat, roll), roll=roll, throws=game.throws + 1)

    def play(self, seat: Seat, steps: Iterable[Step], *, automatic: bool = False) -> "Referee":
        """Make a whole play, with the steps of a `Play` or a `Draft`. A pass has none.

        Raises `IllegalPlay` unless the steps, in their order, are a legal play of the roll.
        """
        self.match.require(seat, Phase.PLAY)
        turn = self.match.turn
        draft = turn.draft()
        for step in steps:
            if step not in draft.open_steps():
                raise IllegalPlay(Illegal.WRONG_DICE, roll=turn.roll)
            draft = draft.then(step)
        play = draft.finish()
        played = self._with_event(
            events.Played(seat, turn.roll, play.steps, automatic),
            position=play.after.flipped(),
            mover=seat.other,
            roll=None,
            turns=self.match.game.turns + 1,
            has_offered=NOBODY,
        )
        if self.match.is_last_roll:
            return played._end_after_last_roll(seat, self.match.last_roll_loss(play.after))
        if played.match.is_last_roll:
            return played._with_event(events.LastRollGiven(seat.other))
        if play.after.is_won:
            return played._win_game(seat, self.match.margin(play.after), Victory.BORNE_OFF)
        return played

    def double(self, seat: Seat) -> "Referee":
        """Offer twice the stake, before rolling."""
        # Where no double is allowed the dice roll by themselves, so the rule is the real reason.
        self.match.require(seat, self.match.game.phase)
        if not self.match.game.doubled and (obstacle := self.match.doubling_obstacle):
            raise Refusal(obstacle)
        self.match.require(seat, Phase.ROLL)
        return self._with_event(events.Doubled(seat, self.match.game.cube.value * 2), doubled=True)

    def take(self, seat: Seat) -> "Referee":
        """Accept a double, and own the cube. The doubler is then to roll."""
        self.match.require(seat, Phase.ANSWER)
        cube = Cube(self.match.game.cube.value * 2, seat)
        return self._with_event(events.Took(seat), doubled=False, cube=cube)

    def beaver(self, seat: Seat) -> "Referee":
        """Take a double and redouble at once, keeping the cube."""
        self.match.require(seat, Phase.ANSWER)
        if obstacle := self.match.beaver_obstacle:
            raise Refusal(obstacle)
        cube = Cube(self.match.game.cube.value * 4, seat)
        return self._with_event(events.Beavered(seat, cube.value), doubled=False, cube=cube)

    def drop(self, seat: Seat) -> "Referee":
        """Refuse a double, and lose the game at the stake before it."""
        self.match.require(seat, Phase.ANSWER)
        dropped = self._with_event(events.Dropped(seat), doubled=False)
        return dropped._win_game(seat.other, Margin.SINGLE, Victory.DROPPED)

    def offer_resignation(self, seat: Seat, margin: Margin) -> "Referee":
        """Offer to resign the game. Play continues, and the next decision cancels the offer.

        Either player may offer, once per turn, any margin that they could still lose by.
        """
        game = self.match.game
        if self.match.ending:
            raise Refusal(NotNow.MATCH_OVER)
        if game.has_offered[seat]:
            raise Refusal(NotNow.ALREADY_OFFERED)
        if game.resignation:
            raise Refusal(NotNow.OFFER_OPEN)
        if margin not in (margins := self.match.resignable(seat)):
            raise Refusal(NotNow.NO_SUCH_MARGIN if margins else NotNow.CANNOT_LOSE)
        return self._with_event(
            events.ResignationOffered(seat, margin),
            resignation=Resignation(seat, margin),
            has_offered=game.has_offered.put(seat, True),
        )

    def accept_resignation(self, seat: Seat) -> "Referee":
        """Win the game by the margin that the opponent has offered, times the cube."""
        return self._win_game(seat, self._resignation_offered_to(seat).margin, Victory.RESIGNED)

    def decline_resignation(self, seat: Seat) -> "Referee":
        """Turn the opponent's offer down, and play on."""
        self._resignation_offered_to(seat)
        return self._with_event(events.ResignationDeclined(seat))

    def leave(self, seat: Seat) -> "Referee":
        """Resign the whole match, or stop a session without counting its unfinished game."""
        if not self.match.rules.is_session:
            return self.end(seat.other, Cause.GAVE_UP)
        first, second = self.match.score
        return self.end(None if first == second else Seat(second > first), Cause.STOPPED)

    def end(self, winner: Seat | None, cause: Cause) -> "Referee":
        """End the match at once, at the current score."""
        if self.match.ending:
            raise Refusal(NotNow.MATCH_OVER)
        ending = events.MatchEnded(winner, cause)
        ended = self._with_event(ending)
        return replace(ended, match=replace(ended.match, ending=ending))

    def settle(self, habits: Pair[Habits]) -> "Referee":
        """Roll, pass and make forced plays until somebody has something to decide."""
        referee = self
        while not (match := referee.match).ending:
            seat, phase = match.game.mover, match.game.phase
            if phase is Phase.ROLL and habits[seat].roll and match.doubling_obstacle:
                referee = referee.roll(seat)
            elif phase is Phase.PLAY and habits[seat].forced and len(match.turn.plays) <= 1:
                steps = [step for play in match.turn.plays.values() for step in play.steps]
                referee = referee.play(seat, steps, automatic=True)
            else:
                break
        return referee

    def _resignation_offered_to(self, seat: Seat) -> Resignation:
        offer = self.match.game.resignation
        if offer is None or offer.seat is seat:
            raise Refusal(NotNow.NO_OFFER)
        return offer

    def _with_event(self, event: Event, **changes: Any) -> "Referee":
        changes = {"resignation": None, "is_given": False} | changes
        return Referee(self.match.changed(**changes), self.dice, (*self.events, event))

    def _end_after_last_roll(self, seat: Seat, loss: Margin | None) -> "Referee":
        if loss:
            return self._win_game(seat.other, loss, Victory.BORNE_OFF)
        drawn = self._with_event(events.GameDrawn(seat))
        return drawn._next_game(self.match.score, crawford=False, opener=seat)

    def _win_game(self, winner: Seat, margin: Margin, victory: Victory) -> "Referee":
        match, rules = self.match, self.match.rules
        points = margin * match.game.cube.value
        score = match.score.put(winner, match.score[winner] + points)
        won = self._with_event(events.GameWon(winner, points, margin, victory))
        if match.wins_match(winner, points):
            return replace(won, match=replace(won.match, score=score)).end(winner, Cause.SCORE)
        reaches_match_point = max(match.score) < max(score) == rules.length - 1
        crawford = rules.crawford and rules.has_cube and reaches_match_point
        return won._next_game(score, crawford, winner)

    def _next_game(self, score: Pair[int], crawford: bool, opener: Seat) -> "Referee":
        """Start the next game. `opener` moves first, unless the variant has an opening roll."""
        rules, number = self.match.rules, self.match.game.number + 1
        opened = self._start_game(rules, self.dice, score, number, crawford, opener)
        return replace(opened, events=self.events + opened.events)

    @classmethod
    def _start_game(
        cls,
        rules: Ruleset,
        dice: Dice,
        score: Pair[int],
        number: int,
        crawford: bool,
        opener: Seat | None,
    ) -> "Referee":
        throws: list[Throw] = []
        opener = opener if rules.variant.opens_by_lot else None
        while opener is None:
            throws.append(dice(number, len(throws) + 1))
            first, second = throws[-1]
            opener = None if first == second else Seat(second > first)
        game = Game(number, rules.variant.start, opener, crawford=crawford, throws=len(throws))
        began = events.GameBegan(opener, number, score, crawford, tuple(throws))
        referee = cls(Match(rules, score, game), dice, (began,))
        if rules.variant.opens_by_lot:
            return referee
        roll = Roll(*throws[-1])
        return referee._with_event(events.Rolled(opener, roll), roll=roll)
