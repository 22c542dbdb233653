"""A match as it is stored: the state of play, with its offer, players, clock and dice seed."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import AnyLevel, Engine
from chatbot.analysis.options import Choice
from chatbot.formats.matchfiles.proof import EarlierSeed
from chatbot.identity import CommunityId, DecisionId, Handle, MatchId, Platform, PlayerId
from chatbot.rules.clock import Timer
from chatbot.rules.game import NOBODY
from chatbot.rules.match import Match
from chatbot.rules.movement import Step
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms
from chatbot.rules.turn import Draft

COMPUTER = Seat.SECOND
"""The computer's seat."""
NOBODY_AWAY: Pair[float | None] = Pair(None, None)


class Status(StrEnum):
    """A match's stage. It is stored from its offer on, so one sweeper can also expire offers."""

    OFFERED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    PAIRED = auto()
    """A queue entry for which an opponent was found. A `PAIRING` offer takes its place."""
    RUNNING = auto()
    FINISHED = auto()
    ABORTED = auto()
    RECORDED = auto()
    """It was played over the board, so it has a `report` and no state of play."""


class Offer(StrEnum):
    """How a match was offered."""

    CHALLENGE = auto()
    INVITATION = auto()
    SEEK = auto()
    """An entry in the `/find` queue. It never becomes a match itself."""
    PAIRING = auto()
    """The ready check for two players from the queue."""
    ROUND = auto()
    """The ready check for a tournament's pairing."""
    COMPUTER = auto()
    FIXTURE = auto()
    """One player's offer to play their league fixture or ladder challenge now."""
    REPORT = auto()
    """A result from over the board, which the opponent is asked to confirm."""

    @property
    def is_ready_check(self) -> bool:
        """Whether the bot made the offer, so that both players must press Ready."""
        return self in (Offer.PAIRING, Offer.ROUND)


class OutageWatch(NamedTuple):
    """The platform whose outages after `since` are added to a match's deadline.

    For a running clock, it is the platform that showed the board.
    """

    platform: Platform
    since: float


class Adjournment(NamedTuple):
    """The state of a match that waits for its players because their shared chat was lost."""

    since: float
    told: Pair[bool] = NOBODY
    """Whether each player has received the private notice of the adjournment."""
    came_back: Pair[bool] = NOBODY
    """Whether each has been shown a board of their own since, even if that chat was lost too."""
    is_over: bool = False
    """Whether both came back, so that the match goes on."""
    number: int = 1
    """How many times the match has been adjourned, including this time."""


class Report(NamedTuple):
    """The result of a match that was played over the board."""

    winner: Seat
    score: tuple[int, int] | None = None
    """The winner's points, and the loser's."""
    is_imported: bool = False
    is_void: bool = False
    """Whether a moderator has said that it never happened."""
    event: int | None = None
    """The event in which the two had an open pairing when it was reported."""
    round: int | None = None
    """That pairing's round."""


class Remark(StrEnum):
    """What a practice match's board says until the player's next decision."""

    TAKEN_BACK = auto()
    UNCHECKED = auto()
    """The tutor got no judgement in time, and let the decision stand."""


class Practice(NamedTuple):
    """The state of a practice match against the computer, which counts in no record or PR.

    Whether a match is practice is fixed when it begins.
    """

    has_tutor: bool = False
    is_from_position: bool = False
    take_backs: int = 0
    remark: Remark | None = None


class Held(NamedTuple):
    """A player's decision that waits for the tutor or, if it is a `blunder`, for the player."""

    choice: Choice
    blunder: Mistake | None = None


@dataclass(frozen=True)
class StoredMatch:
    id: MatchId
    community: CommunityId | None
    """The club in whose ratings it counts."""
    terms: Terms
    players: Pair[PlayerId | None]
    """The second seat is empty while a challenge is open, or names only a handle."""
    seed: bytes
    created_at: float
    status: Status = Status.OFFERED
    offer: Offer = Offer.CHALLENGE
    code: str | None = None
    ready: Pair[bool] = NOBODY
    invited: Handle | None = None
    rematch_of: MatchId | None = None
    salt: str = ""
    state: Match | None = None
    has_acted: Pair[bool] = NOBODY
    steps: tuple[Step, ...] = ()
    picked: int | None = None
    """The checker that the mover has picked up and not yet put down."""
    undo_to: tuple[int, ...] = ()
    """How many steps the draft had before each tap, since one tap can make several."""
    completed_at: float | None = None
    """When a tap completed the draft. It is then played in a moment, unless it is undone."""
    decision: int = 0
    """Rises when the game waits for something new. Buttons carry it, so that stale ones fail."""
    revision: int = 1
    """Rises whenever a board would look different."""
    needed_revision: int = 0
    """The last revision that changed more than a draft."""
    event_count: int = 0
    opened_at: float = 0
    """When the current decision began."""
    failed_moves: int = 0
    """How often the player's move has failed in our code at this decision."""
    warning_repeated: bool = False
    """Whether the warning that a page gave at this decision has been repeated in the chat."""
    time_renewed: bool = False
    """Whether this decision's time was given again, after its shared board was deleted or lost."""
    came_late_to_page: bool = False
    """Whether the player to act has come to the page since this decision began."""
    timer: Timer | None = None
    watch: OutageWatch | None = None
    wake_at: float | None = None
    ended_at: float | None = None
    level: AnyLevel | None = None
    """The computer's level, or None if two people play."""
    engine: Engine | None = None
    """The engine that played at that level when the match began."""
    adjournment: Adjournment | None = None
    earlier_seeds: tuple[EarlierSeed, ...] = ()
    """The seeds that restores have replaced, oldest first. `seed` gives all later rolls."""
    forgiven: Pair[bool] = NOBODY
    """Whether each player has had the one timeout that a clock with `warns_first` allows."""
    away_until: Pair[float | None] = NOBODY_AWAY
    """When each player who is away is due back. `timing.holding` sets and clears it."""
    on_page: Pair[bool] = NOBODY
    """Whether each player is playing on the web board now. `match.pages` sets and clears it."""
    report: Report | None = None
    practice: Practice | None = None
    held: Held | None = None
    """In a practice match, a decision that waits for the tutor. It is not yet part of `state`."""

    @property
    def decision_id(self) -> DecisionId:
        return DecisionId(self.id, self.decision)

    @property
    def is_adjourned(self) -> bool:
        is_waiting = self.adjournment is not None and not self.adjournment.is_over
        return is_waiting and self.status is Status.RUNNING

    @property
    def is_played_on_pages(self) -> bool:
        """Whether no player is using a chat's board."""
        return self.on_page.first and (self.on_page.second or self.level is not None)

    @property
    def is_actor_on_page(self) -> bool:
        return self.on_page[self.match.game.actor]

    @property
    def has_actor_relied_on_chat(self) -> bool:
        """Whether the player to act has been without the page for any part of this decision."""
        return self.came_late_to_page or not self.is_actor_on_page

    @property
    def held_until(self) -> float | None:
        """When the player to act is due back, if their clock is held because they are away."""
        is_stopped = self.timer is not None and self.timer.deadline is None
        if not (is_stopped and self.terms.clock.is_slow):
            return None
        return self.away_until[self.match.game.actor]

    @property
    def forgives_timeout(self) -> bool:
        """Whether running out of time now would only earn the player to act a warning."""
        return self.terms.clock.warns_first and not self.forgiven[self.match.game.actor]

    @property
    def seeds(self) -> list[bytes]:
        """All the match's seeds: the one whose hash the offer showed, then one per restore."""
        return [*(each.seed for each in self.earlier_seeds), self.seed]

    @property
    def giving_up_aborts(self) -> bool:
        """Whether giving up aborts the match, because one of two people has yet to act in it."""
        return not (all(self.has_acted) or self.level or self.terms.rules.is_session)

    @property
    def is_from_position(self) -> bool:
        return self.practice is not None and self.practice.is_from_position

    @property
    def take_backs(self) -> int:
        """How often events have been deleted from its log. Otherwise the log only grows."""
        return self.practice.take_backs if self.practice else 0

    @property
    def awaits_tutor(self) -> bool:
        return self.held is not None and self.held.blunder is None

    @property
    def awaits_computer(self) -> bool:
        """Whether the computer must act, answer an offer to resign, or judge a held decision."""
        if not self.level or self.status is not Status.RUNNING or not self.state:
            return False
        game = self.state.game
        return game.actor is COMPUTER or game.resignation is not None or self.awaits_tutor

    @property
    def match(self) -> Match:
        """The state of play. Raises `LookupError` if the match never began."""
        if self.state is None:
            raise LookupError(f"match {self.id} never began")
        return self.state

    @property
    def maker(self) -> PlayerId:
        """The player who made the offer, and so has the first seat."""
        if self.players.first is None:
            raise LookupError(f"match {self.id} has no first player")
        return self.players.first

    @property
    def seated(self) -> Pair[PlayerId]:
        """Both players. Raises `LookupError` if a seat is still empty."""
        first, second = self.players
        if first is None or second is None:
            raise LookupError(f"match {self.id} has an empty seat")
        return Pair(first, second)

    @cached_property
    def draft(self) -> Draft:
        return self.match.turn.draft(self.steps)

    def seat_of(self, player: PlayerId | None) -> Seat | None:
        return next((seat for seat in Seat if player and self.players[seat] == player), None)
