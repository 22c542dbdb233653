"""Playing a recorded match through the rules."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chatbot.formats.matchfiles.plays import recorded_play
from chatbot.formats.matchfiles.record import Action, Entry, Record, RecordedGame
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match, NotNow
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat


class Oddity(Reason):
    OUT_OF_TURN = N_("The same player moves twice running.")
    POINTS = N_("The file gives {recorded} points, and I count {counted}.")
    GUESSED = N_("The file's columns are lost, so I take the player to move as the loser.")


class Finding(NamedTuple):
    """Something wrong in a file, and where. A result has no entry."""

    game: int
    entry: Entry | None
    why: Refusal


class Decision(NamedTuple):
    before: Match
    event: Event


class ReplayedGame(NamedTuple):
    winner: Seat | None
    """None for a game that was left unfinished."""
    points: int
    decisions: list[Decision]
    """Every legal play and cube action."""


@dataclass(frozen=True)
class Replay:
    """A match file, as the rules followed it. The first seat is the file's left column."""

    rules: Ruleset
    players: Pair[str]
    games: list[ReplayedGame] = field(default_factory=list)
    illegal: list[Finding] = field(default_factory=list)
    """Plays that broke a rule. The game goes on from where they were recorded to lead."""
    oddities: list[Finding] = field(default_factory=list)
    """Cube actions, turns and results that the rules would not have given."""


def replay(record: Record) -> Replay:
    replayed, rules, had_match_point = Replay(record.rules, record.players), record.rules, False
    for number, recorded in enumerate(record.games, start=1):
        at_match_point = max(recorded.score) == rules.length - 1 > min(recorded.score)
        crawford = rules.crawford and rules.has_cube and at_match_point and not had_match_point
        had_match_point |= max(recorded.score) == rules.length - 1
        game = Game(number, rules.variant.start, Seat.FIRST, crawford=crawford)
        table = _Table(replayed, Match(rules, recorded.score, game))
        last_play = next((e for e in reversed(recorded.entries) if e.action is Action.PLAY), None)
        for entry in recorded.entries:
            table.follow(entry, is_last_play=entry is last_play)
        following = record.games[number].score if number < len(record.games) else None
        replayed.games.append(table.outcome(recorded, following))
    return replayed


@dataclass
class _Table:
    """One game being replayed. Unlike a referee, it notes what is wrong and lets it stand."""

    replayed: Replay
    match: Match
    decisions: list[Decision] = field(default_factory=list)
    conceded_by: Seat | None = None

    def follow(self, entry: Entry, *, is_last_play: bool) -> None:
        seat, cube = entry.seat, self.match.game.cube
        if entry.action is Action.PLAY:
            self._play(entry, is_last_play)
        elif entry.action is Action.DOUBLE and not self.match.game.doubled:
            self._give_turn(entry)
            obstacle = self.match.doubling_obstacle
            if obstacle and obstacle is not NotNow.DEAD_CUBE:
                self._note(entry, Refusal(obstacle))
            self._decide(events.Doubled(seat, cube.value * 2), doubled=True)
        elif entry.action in (Action.DROP, Action.RESIGN):
            self.conceded_by = seat
            if entry.action is Action.DROP and self.match.game.doubled:
                self._decide(events.Dropped(seat), doubled=False)
        elif not self.match.game.doubled:
            # The doubler's answer to a beaver: a take changes nothing, and a raccoon doubles again.
            if entry.action is Action.BEAVER:
                self._change(cube=cube._replace(value=cube.value * 2))
        elif entry.action is Action.TAKE:
            self._decide(events.Took(seat), doubled=False, cube=Cube(cube.value * 2, seat))
        else:
            value = cube.value * 4
            self._decide(events.Beavered(seat, value), doubled=False, cube=Cube(value, seat))

    def outcome(self, recorded: RecordedGame, following: Pair[int] | None) -> ReplayedGame:
        match, game = self.match, self.match.game
        winner = self._winner(recorded, following)
        if winner is None:
            return ReplayedGame(None, 0, self.decisions)
        gained = following[winner] - match.score[winner] if following else 0
        given = recorded.result.points if recorded.result else max(gained, 0)
        needed = match.rules.length - match.score[winner]
        won, last = game.seen_by(winner), self.decisions[-1].event if self.decisions else None
        if won.is_won or isinstance(last, events.Dropped):
            counted = game.cube.value * (match.margin(won) if won.is_won else 1)
            # Some sites write only what the match still needed, or play Jacoby without saying so.
            is_jacoby = match.rules.is_session and game.cube.owner is None and given == 1
            is_explained = is_jacoby or given == needed < counted
            points = given if is_explained or given == gained > 0 else counted
            if given not in (0, counted) and not is_explained:
                self._note(None, Refusal(Oddity.POINTS, recorded=given, counted=counted))
        elif given <= max(3 * game.cube.value, needed):
            points = given or game.cube.value
        else:
            # One site writes a code of thousands for a match that was given up.
            points = gained or max(needed, 0) or game.cube.value
            self._note(None, Refusal(Oddity.POINTS, recorded=given, counted=points))
        return ReplayedGame(winner, points, self.decisions)

    def _winner(self, recorded: RecordedGame, following: Pair[int] | None) -> Seat | None:
        """By the board, a concession, the next score or the result's column, in that order."""
        game, result = self.match.game, recorded.result
        for seat in Seat:
            if game.seen_by(seat).is_won or self.conceded_by is seat.other:
                return seat
        scored = [seat for seat in Seat if following and following[seat] > recorded.score[seat]]
        if len(scored) == 1:
            return scored[0]
        if result is None or result.winner is not None:
            return result.winner if result else None
        clinching = [seat for seat in Seat if self.match.wins_match(seat, result.points)]
        if result.ends_match and len(clinching) == 1:
            return clinching[0]
        self._note(None, Refusal(Oddity.GUESSED))
        return game.actor.other  # People resign, and run out of time, on their own turn.

    def _play(self, entry: Entry, is_last_play: bool) -> None:
        self._give_turn(entry)
        self._change(roll=entry.roll, doubled=False)
        turn = self.match.turn
        if is_last_play and turn.plays and entry.play in ("", turn.start):
            return  # The game was resigned with these dice on the table.
        play, fault = recorded_play(entry, turn)
        if fault:
            self.replayed.illegal.append(Finding(self.match.game.number, entry, fault))
        else:
            self._decide(events.Played(entry.seat, turn.roll, play.steps))
        turns = self.match.game.turns + 1
        self._change(position=play.after.flipped(), mover=entry.seat.other, roll=None, turns=turns)

    def _give_turn(self, entry: Entry) -> None:
        game = self.match.game
        if entry.seat is not game.mover:
            if game.turns:
                self._note(entry, Refusal(Oddity.OUT_OF_TURN))
            self._change(position=game.seen_by(entry.seat), mover=entry.seat)

    def _decide(self, event: Event, **changes: Any) -> None:
        self.decisions.append(Decision(self.match, event))
        self._change(**changes)

    def _change(self, **changes: Any) -> None:
        self.match = self.match.changed(**changes)

    def _note(self, entry: Entry | None, why: Refusal) -> None:
        self.replayed.oddities.append(Finding(self.match.game.number, entry, why))
