"""Playing a recorded match through the rules."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from chatbot.formats.matchfiles.plays import recorded_play, spelled_out_play
from chatbot.formats.matchfiles.record import (
    MAX_CUBE,
    Action,
    BadFile,
    Entry,
    Record,
    SetUp,
    UnreadableFile,
)
from chatbot.formats.matchfiles.results import GameEnd, outcome
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Cube, Game
from chatbot.rules.match import Match, NotNow
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat

MAX_ILLEGAL = 500
MAX_CHOICES = 500_000
"""The most legal plays generated for one file. A turn has 17 on average, and some over 2,000."""


class Oddity(Reason):
    OUT_OF_TURN = N_("The same player moves twice running.")
    EDITED = N_("The position was changed by hand during the game.")


class Finding(NamedTuple):
    """A problem found in a file, and where. `entry` is None for a result or a manual edit."""

    game: int
    entry: Entry | None
    why: Refusal


class Decision(NamedTuple):
    before: Match
    event: Event


class ReplayedGame(NamedTuple):
    winner: Seat | None
    """None for a game that was drawn or left unfinished."""
    points: int
    decisions: list[Decision]
    """Every legal play and cube action."""


@dataclass(frozen=True)
class Replay:
    """A match file after replaying it through the rules. The first seat is its left column."""

    rules: Ruleset
    players: Pair[str]
    games: list[ReplayedGame] = field(default_factory=list)
    illegal: list[Finding] = field(default_factory=list)
    """Plays that broke a rule. The game continues from the position that each one left."""
    oddities: list[Finding] = field(default_factory=list)
    """Cube actions, turns and results that disagree with the rules."""
    drawn: list[int] = field(default_factory=list)
    """The numbers of the games that a last roll drew, counted from 1."""


def replay(record: Record, max_choices: int = MAX_CHOICES) -> Replay:
    """Replay a parsed file through the rules, noting illegal plays and other problems.

    Raises `UnreadableFile` if it exceeds `MAX_ILLEGAL` or `MAX_CUBE`, or if more than
    `max_choices` legal plays have to be generated.
    """
    replayed, rules, had_match_point = Replay(record.rules, record.players), record.rules, False
    choices = 0
    for number, recorded in enumerate(record.games, start=1):
        at_match_point = max(recorded.score) == rules.length - 1 > min(recorded.score)
        is_first = not had_match_point if recorded.is_crawford is None else recorded.is_crawford
        crawford = rules.crawford and rules.has_cube and at_match_point and is_first
        had_match_point |= max(recorded.score) == rules.length - 1
        game = Game(number, rules.variant.start, Seat.FIRST, crawford=crawford)
        replayer = _GameReplayer(replayed, Match(rules, recorded.score, game), choices)
        last_play = next((e for e in reversed(recorded.entries) if e.action is Action.PLAY), None)
        for entry in recorded.entries:
            replayer.apply(entry, is_last_play=entry is last_play)
            _require_within_limits(replayer, max_choices)
        choices = replayer.choices
        following = record.games[number].score if number < len(record.games) else None
        winner, points, notes = outcome(replayer.end, recorded.result, following)
        replayed.games.append(ReplayedGame(winner, points, replayer.decisions))
        if replayer.end.is_drawn:
            replayed.drawn.append(number)
        replayed.oddities.extend(Finding(number, None, note) for note in notes)
    return replayed


def _require_within_limits(replayer: "_GameReplayer", max_choices: int) -> None:
    game = replayer.match.game
    if replayer.choices > max_choices:
        raise UnreadableFile(BadFile.TOO_MANY_CHOICES, limit=max_choices)
    if len(replayer.replayed.illegal) > MAX_ILLEGAL:
        raise UnreadableFile(BadFile.TOO_MANY_ILLEGAL, limit=MAX_ILLEGAL)
    if game.cube.value > MAX_CUBE:
        raise UnreadableFile(BadFile.CUBE, game=game.number, limit=MAX_CUBE)


@dataclass
class _GameReplayer:
    """Replays one game. Unlike a `Referee`, it notes a broken rule and carries on."""

    replayed: Replay
    match: Match
    choices: int
    """How many legal plays have been generated, in this game and those before it."""
    decisions: list[Decision] = field(default_factory=list)
    dropped_by: Seat | None = None
    resigned_by: Seat | None = None
    has_moved: bool = False
    knows_mover: bool = False
    """False at the start of a game and after a manual edit, when either player may move first."""

    @property
    def end(self) -> GameEnd:
        return GameEnd(self.match, self.dropped_by, self.resigned_by)

    def apply(self, entry: Entry, *, is_last_play: bool) -> None:
        seat, cube, doubled = entry.seat, self.match.game.cube, self.match.game.doubled
        if entry.set_up:
            self._set_up(entry.set_up)
        elif entry.action is Action.PLAY:
            self._play(entry, is_last_play)
        elif entry.action is Action.DOUBLE and not doubled:
            self._set_mover(entry)
            obstacle = self.match.doubling_obstacle
            if obstacle and obstacle is not NotNow.DEAD_CUBE:
                self._note_oddity(entry, Refusal(obstacle))
            self._add_decision(events.Doubled(seat, cube.value * 2), doubled=True)
        elif entry.action is Action.RESIGN:
            self.resigned_by = seat
        elif entry.action is Action.DROP and doubled:
            self.dropped_by = seat
            self._add_decision(events.Dropped(seat), doubled=False)
        elif entry.action is Action.DROP:
            # With no double to answer, it declines the other's resignation or drops their beaver.
            self.resigned_by = None if self.resigned_by is seat.other else seat
        elif not doubled:
            # The doubler's answer to a beaver: a take changes nothing, and a raccoon doubles again.
            if entry.action is Action.BEAVER:
                self._change(cube=cube._replace(value=cube.value * 2))
        elif entry.action is Action.TAKE:
            self._add_decision(events.Took(seat), doubled=False, cube=Cube(cube.value * 2, seat))
        else:
            value = cube.value * 4
            self._add_decision(events.Beavered(seat, value), doubled=False, cube=Cube(value, seat))

    def _set_up(self, set_up: SetUp) -> None:
        game = self.match.game
        owner = game.cube.owner if set_up.cube_owner is None else set_up.cube_owner
        cube = Cube(set_up.cube_value or game.cube.value, None if set_up.centres_cube else owner)
        self._change(cube=cube)
        if set_up.position and set_up.position != game.seen_by(Seat.FIRST):
            if self.has_moved:
                self._note_oddity(None, Refusal(Oddity.EDITED))
            # A game with no turns is at its opening roll, before which nobody can double.
            self._change(position=set_up.position, mover=Seat.FIRST, turns=game.turns or 1)
            self.knows_mover = False
        if set_up.turns is not None:
            self._change(turns=set_up.turns, is_given=set_up.is_given)

    def _play(self, entry: Entry, is_last_play: bool) -> None:
        self._set_mover(entry)
        self._change(roll=entry.roll, doubled=False)
        # Use a copy: a match caches its legal plays, and each decision keeps its match in memory.
        turn = replace(self.match).turn
        play, fault = spelled_out_play(entry, turn), None
        if play is None:
            self.choices += len(turn.plays)
            if is_last_play and turn.plays and entry.play in ("", turn.start):
                return  # The player resigned after rolling, without playing.
            play, fault = recorded_play(entry, turn)
        if fault:
            # Its traceback would keep every play of the turn in memory.
            why = fault.with_traceback(None)
            self.replayed.illegal.append(Finding(self.match.game.number, entry, why))
        else:
            self._add_decision(events.Played(entry.seat, turn.roll, play.steps))
        turns = self.match.game.turns + 1
        self._change(position=play.after.flipped(), mover=entry.seat.other, roll=None, turns=turns)
        self._end_given()
        self.has_moved = self.knows_mover = True
        if self.resigned_by is entry.seat:
            self.resigned_by = None  # They played on, so the offer was not accepted.

    def _set_mover(self, entry: Entry) -> None:
        game = self.match.game
        if entry.seat is not game.mover:
            if self.knows_mover:
                self._note_oddity(entry, Refusal(Oddity.OUT_OF_TURN))
            self._change(position=game.seen_by(entry.seat), mover=entry.seat)

    def _add_decision(self, event: Event, **changes: Any) -> None:
        self.decisions.append(Decision(self.match, event))
        self._change(**changes)
        if not isinstance(event, events.Doubled):
            self._end_given()

    def _end_given(self) -> None:
        if self.match.game.is_given:
            self._change(is_given=False)

    def _change(self, **changes: Any) -> None:
        if changes:
            self.match = self.match.changed(**changes)

    def _note_oddity(self, entry: Entry | None, why: Refusal) -> None:
        self.replayed.oddities.append(Finding(self.match.game.number, entry, why))
