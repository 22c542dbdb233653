"""The hooks through which a feature reacts to changes in matches, players and chats."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from chatbot.analysis.breakdowns import Losses
from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.store.boards import Board
from chatbot.match.store.notices import Kind, Notice
from chatbot.match.store.records import Offer, StoredMatch
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Text
from chatbot.people.store.chats import Chat
from chatbot.rules.events import MatchEnded
from chatbot.rules.position import Position
from chatbot.rules.seats import Seat
from chatbot.rules.variants import Variant

if TYPE_CHECKING:
    from chatbot.match.manager import Change, SessionManager


class Result(NamedTuple):
    """How a match ended. It has been rated, but its row has not been saved yet.

    One that was played over the board has a `report`, and no state or events.
    """

    stored: StoredMatch
    ending: MatchEnded
    winner: Seat | None
    """The match's winner or, if it was aborted, the winner of its tournament pairing, if any."""


OfferView = Callable[[Transaction, Translator, StoredMatch, Board], Awaitable[Screen]]


class OfferHooks(NamedTuple):
    """How one kind of offer differs from a challenge."""

    on_wake: Callable[["Change", StoredMatch], Awaitable[None]] | None = None
    """Runs at the offer's `wake_at`. Without it, the offer expires then."""
    on_no_show: Callable[["Change", StoredMatch, Seat | None], Awaitable[None]] | None = None
    """Runs once the offer is declined or has expired, with the seat that was willing to play."""
    on_accept: Callable[["Change", StoredMatch], Awaitable[None]] | None = None
    """Runs when it is accepted, in place of starting a match."""
    view: OfferView | None = None
    """Draws it, in place of `offer_screen`."""
    on_maker_blocked: Callable[["Change", StoredMatch], Awaitable[None]] | None = None
    """Runs in its own transaction, after accepting was refused because the maker cannot play."""


class Wakeup(NamedTuple):
    """What to do at the times that `store.wakeups.schedule` sets for one kind."""

    run: Callable[["Change", int], Awaitable[None]]
    """Gets the subject's id. It must check that there is still something to do."""
    keeps_to_match: bool = False
    """Whether it changes only one match, so that other matches' turns need not wait for it."""
    prepare: Callable[["SessionManager", int], Awaitable[None]] | None = None
    """Runs first, outside the lock, for work that is too slow to do in it."""

    @classmethod
    def outside_lock(cls, work: Callable[["SessionManager", int], Awaitable[None]]) -> "Wakeup":
        """Return a wake-up whose work opens its own transactions."""

        async def do_nothing(_change: "Change", _subject: int) -> None:
            pass

        return cls(do_nothing, keeps_to_match=True, prepare=work)


class Period(NamedTuple):
    """The time after `since`, up to and including `until`."""

    since: float
    until: float


class EventLines(NamedTuple):
    """The functions that list a club's events in the weekly digest and at a season's end."""

    won: Callable[[Transaction, Translator, Chat, Period, int], Awaitable[list[Text]]]
    """Names the winners of at most this many events that ended in the period, the latest first."""
    open: Callable[[Transaction, Translator, Chat], Awaitable[list[Text]]]
    """Names the events that are running or are still to start."""


NoticeView = Callable[[Transaction, Notice], Awaitable[tuple[Translator, Screen] | None]]
"""Returns a notice's screen and the language that it is in, or None if it is out of date."""
SummaryView = Callable[
    [Transaction, Notice, Sequence[EventLines]], Awaitable[tuple[Translator, Screen] | None]
]
"""A `NoticeView` that also gets the enabled features' `event_lines`."""


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """A feature's hooks. Each runs in its caller's transaction, so may use no engine or network."""

    offers: Mapping[Offer, OfferHooks] = field(default_factory=dict)
    notices: Mapping[Kind, NoticeView] = field(default_factory=dict)
    summaries: Mapping[Kind, SummaryView] = field(default_factory=dict)
    wakeups: Mapping[str, Wakeup] = field(default_factory=dict)
    on_start: Callable[["Change", MatchId], Awaitable[None]] | None = None
    """Runs when a match has begun and been saved, before any of its boards is sent."""
    on_result: Callable[["Change", Result], Awaitable[None]] | None = None
    on_void: Callable[["Change", StoredMatch], Awaitable[None]] | None = None
    """Runs when a result from over the board has been voided."""
    blocks_link: Callable[["Change", PlayerId, PlayerId], Awaitable[bool]] | None = None
    """Returns whether linking these two players must wait. `Refusal` can give its own reason."""
    on_link: Callable[["Change", PlayerId, PlayerId], Awaitable[None]] | None = None
    """Moves the second player's rows to the first, when the second is merged into the first."""
    after_link: Callable[["Change", PlayerId, PlayerId], Awaitable[bool]] | None = None
    """Like `on_link`, but for large tables: moves one batch, and returns whether more remain."""
    on_forget: Callable[["Change", PlayerId], Awaitable[bool | None]] | None = None
    """Runs before the player's offers and matches are given up, and their name is erased.

    It returns True if it has more to do. It is then called again in a new transaction, before the
    erasure goes on. It must be safe to run several times.
    """
    on_bar: Callable[["Change", CommunityId, PlayerId], Awaitable[None]] | None = None
    """Runs when a player is barred, to remove them from the open events of the community's club."""
    on_club_merge: Callable[["Change", Chat, Chat], Awaitable[None]] | None = None
    """Moves the second chat's and its community's rows to the first. The second is then deleted."""
    on_club_change: Callable[["Change", CommunityId], Awaitable[None]] | None = None
    """Runs for each community of a club, after one has joined or left it."""
    members: Callable[[Transaction, CommunityId], Awaitable[Iterable[PlayerId]]] | None = None
    """Returns the players that the feature knows in this community's club."""
    event_lines: EventLines | None = None
    on_analyse: Callable[[Transaction, Position, float], Awaitable[None]] | None = None
    """Gets a position that somebody has set up, and the time. Raises `Refusal` to withhold it."""
    recent_play: Callable[[Transaction, PlayerId, Variant], Awaitable[list[Losses]]] | None = None
    """Returns a player's losses in recent matches, the latest first. It gets a `long_read`."""
    on_restore: Callable[["Change"], Awaitable[None]] | None = None
    """Runs at the first start on a backup or a copy, whose seeds may have been published."""
    on_prune: Callable[["Change"], Awaitable[bool]] | None = None
    """Deletes a batch of expired rows: every ten minutes, and each second while it returns True."""
