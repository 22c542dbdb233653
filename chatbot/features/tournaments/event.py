"""An event as it is stored: a tournament, a league's season or a ladder."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from chatbot.identity import MatchId, PlayerId
from chatbot.match.offers import Spot
from chatbot.ranking.systems.brackets import Consolation, DoubleElimination, Knockout
from chatbot.ranking.systems.field import Field, Pairing, System
from chatbot.ranking.systems.round_robin import RoundRobin
from chatbot.ranking.systems.swiss import Swiss
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms

MOST_ENTRANTS, MOST_IN_A_LEAGUE = 128, 500


class Format(StrEnum):
    KNOCKOUT = auto()
    ROUNDROBIN = auto()
    SWISS = auto()
    DOUBLE = auto()
    CONSOLATION = auto()
    LEAGUE = auto()
    LADDER = auto()

    @property
    def command(self) -> str:
        """The command for such events, and the kind of the wake-up that moves them on."""
        return "tournament" if self in SYSTEMS else self.value


SYSTEMS: dict[Format, System] = {
    Format.KNOCKOUT: Knockout(),
    Format.ROUNDROBIN: RoundRobin(),
    Format.SWISS: Swiss(),
    Format.DOUBLE: DoubleElimination(),
    Format.CONSOLATION: Consolation(),
}


class Stage(StrEnum):
    SIGNUP = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


OPEN = (Stage.SIGNUP, Stage.RUNNING)


class Plan(NamedTuple):
    """What the creator asked for besides the terms, and a league's or a ladder's dates.

    The fields' names are stored. Lengths of time are in seconds.
    """

    rounds: int | None = None
    final: int | None = None
    """The length of the final."""
    ready: int | None = None
    """The time to press Ready."""
    is_over_the_board: bool = False
    divisions: int | None = None
    promoted: int | None = None
    season: int = 1
    follows: int | None = None
    """The id of the league's last season."""
    period: int | None = None
    """How long a league's season lasts, or after how long a ladder's player is idle."""
    reach: int | None = None
    """How many rungs up a player may challenge."""
    deadline: float | None = None
    """When a league's season ends, or when a ladder's idle players next slide."""
    reminded_at: float = 0
    seen_at: float = 0
    """When a league's deadline was last checked. In its last day, a long gap means an outage."""
    missed_start_at: float = 0
    """When a scheduled start last had too few players."""
    is_ended: bool = False
    """Whether a director has ended the ladder."""
    is_unannounced: bool = False
    """Whether a league has its divisions, and has yet to announce them with their fixtures."""

    @property
    def asked(self) -> "Plan":
        """The plan without what has happened since it was made."""
        timeless = self._replace(deadline=None, reminded_at=0, seen_at=0, missed_start_at=0)
        return timeless._replace(is_ended=False, is_unannounced=False)


class Schedule(NamedTuple):
    """When an event starts. It holds a local time, so a change of summer time cannot move it."""

    zone: str
    local: str
    """The day and time in `zone`, in ISO format."""
    is_weekly: bool = False
    not_before: float = 0
    is_reminded: bool = False
    check_in_seen_at: float | None = None
    """When the bot was last up while check-in was open, or None before it opens."""
    misses: int = 0
    """How many weeks in a row it had too few players."""

    @property
    def planned_at(self) -> float:
        return datetime.fromisoformat(self.local).replace(tzinfo=ZoneInfo(self.zone)).timestamp()

    @property
    def starts_at(self) -> float:
        return max(self.planned_at, self.not_before)

    def next_week(self, now: float) -> "Schedule":
        """Return the first later week's schedule that is still to come."""
        local = datetime.fromisoformat(self.local) + timedelta(weeks=1)
        later = Schedule(self.zone, local.isoformat(), is_weekly=True)
        return later if later.starts_at > now else later.next_week(now)


class Setup(NamedTuple):
    """Everything that a member chooses when creating an event."""

    format: Format
    terms: Terms
    name: str | None = None
    plan: Plan = Plan()
    schedule: Schedule | None = None


class Entrant(NamedTuple):
    id: int
    player: PlayerId
    spot: Spot | None = None
    """Where they play, if that is not the event's chat."""
    seed: int | None = None
    has_left: bool = False
    division: int | None = None
    is_checked_in: bool = False
    active_at: float | None = None
    is_guest: bool = False


@dataclass(frozen=True)
class Heading:
    """An event without its entrants and its pairings."""

    id: int
    spot: Spot
    creator: PlayerId
    format: Format
    terms: Terms
    name: str | None
    plan: Plan
    schedule: Schedule | None
    stage: Stage
    created_at: float
    paused_at: float | None

    @property
    def setup(self) -> Setup:
        return Setup(self.format, self.terms, self.name, self.plan, self.schedule)

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def is_checking_in(self) -> bool:
        is_open = self.schedule is not None and self.schedule.check_in_seen_at is not None
        return is_open and self.stage is Stage.SIGNUP

    @property
    def most_entrants(self) -> int:
        return MOST_IN_A_LEAGUE if self.format is Format.LEAGUE else MOST_ENTRANTS


@dataclass(frozen=True)
class Summary(Heading):
    """An event without its pairings."""

    entrants: tuple[Entrant, ...]
    """The best seed first, and then the unseeded in the order in which they signed up."""

    @property
    def present(self) -> list[Entrant]:
        return [each for each in self.entrants if not each.has_left]

    @cached_property
    def by_id(self) -> dict[int | None, Entrant]:
        return {each.id: each for each in self.entrants}

    @cached_property
    def _by_player(self) -> dict[PlayerId | None, Entrant]:
        """Each player's entrant. If linking accounts gave a player two, it is the better seed."""
        return {each.player: each for each in reversed(self.entrants)}

    def entrant(self, player: PlayerId | None) -> Entrant | None:
        return self._by_player.get(player)

    def players_of(self, pairing: Pairing) -> Pair[PlayerId]:
        return Pair(*(self.by_id[each].player for each in pairing.entrants))

    def has_present(self, player: PlayerId | None) -> bool:
        return any(each.player == player and not each.has_left for each in self.entrants)


@dataclass(frozen=True)
class Event(Summary):
    pairings: tuple[Pairing, ...]
    offered: frozenset[MatchId | None]
    """The pairings' ready checks and offers that are open."""
    playing: frozenset[MatchId | None]
    """The pairings' matches that are running."""

    @property
    def system(self) -> System:
        """The pairing system of the event's format.

        Leagues and ladders use the round robin's, because no pairing depends on another's result.
        """
        return SYSTEMS.get(self.format, SYSTEMS[Format.ROUNDROBIN])

    @cached_property
    def field(self) -> Field:
        absent = frozenset(each.id for each in self.entrants if each.has_left)
        seeds = tuple(each.id for each in self.entrants)
        return Field(seeds, self.pairings, absent, self.plan.rounds)

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [each for each in self.pairings if not each.is_decided]

    def pairing_of(self, *players: PlayerId) -> Pairing | None:
        """Return these players' open pairing, or else their latest that was not a bye."""
        wanted = {entrant.id if (entrant := self.entrant(each)) else 0 for each in players}
        theirs = [each for each in self.pairings if wanted.issubset(each.entrants)]
        played = (each for each in theirs if not each.is_bye)
        return max(played, key=lambda each: (not each.is_decided, each.round), default=None)

    def is_over_the_board(self, pairing: Pairing) -> bool:
        has_guest = any(self.by_id[each].is_guest for each in pairing.entrants if each)
        return self.plan.is_over_the_board or has_guest

    def terms_of(self, pairing: Pairing) -> Terms:
        if self.plan.final and self.system.is_final(self.field, pairing):
            return replace(self.terms, rules=replace(self.terms.rules, length=self.plan.final))
        return self.terms

    def with_pairings(self, changed: Iterable[Pairing]) -> "Event":
        return replace(self, pairings=merged(self.pairings, changed))


def merged(pairings: Iterable[Pairing], changed: Iterable[Pairing]) -> tuple[Pairing, ...]:
    """Return pairings that are in order, with the changed ones put in at their rounds and slots."""
    listed = list(pairings)
    for pairing in changed:
        at = bisect_left(listed, pairing[:2])
        is_there = at < len(listed) and listed[at][:2] == pairing[:2]
        listed[at : at + is_there] = [pairing]
    return tuple(listed)
