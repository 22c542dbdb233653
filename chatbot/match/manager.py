"""The session manager, which provides the transaction for every change to a match."""

import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from chatbot.db import receipts
from chatbot.db.database import Database, News, Transaction
from chatbot.frozen import replace
from chatbot.identity import Address, MatchId, Origin, Place, Platform, PlayerId, private_chat_of
from chatbot.match.hooks import Hooks, OfferHooks
from chatbot.match.overload import Overload
from chatbot.match.page_links import PageLinks
from chatbot.match.store import boards, matches, notices
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.people.store import chats, identities, players
from chatbot.people.store.chats import Chat
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Dice, seeded_dice
from chatbot.rules.game import NOBODY
from chatbot.rules.seats import Seat

DiceFactory = Callable[[bytes, str], Dice]
"""Creates a match's dice from its seed and salt."""
OutageCheck = Callable[[Platform, float | None], bool]
"""Given a platform's last heartbeat, says whether its next will add an outage to the clocks."""


def _no_outage(platform: Platform, last_beat: float | None) -> bool:
    return False


class NotFound(Reason):
    MATCH = N_("There is no match #{match} in this chat.")


class Actor(NamedTuple):
    """An event, with the stored player who sent it and the stored chat that it came from."""

    origin: Origin
    player: PlayerId
    chat: Chat


class Failure(NamedTuple):
    """A change to a match that failed because of a bug or an outage on our side."""

    at: float
    is_move: bool = False
    """Whether it was a move by the player to act that failed in our code, not in the database."""
    least_time: float = 0
    """The minimum number of seconds that the player has when the clock resumes."""


@dataclass
class Change:
    """One locked transaction. Nothing slow happens in it: no network, drawing or engine."""

    tx: Transaction
    now: float
    make_dice: DiceFactory
    capacity: Callable[[Address], int | None]
    features: Sequence[Hooks]
    touched: set[Address] = field(default_factory=set)
    """The chats that have something new to be shown."""
    played: dict[MatchId, bool] = field(default_factory=dict)
    """The matches that have advanced, each with whether it now waits for the computer."""
    revised: set[MatchId] = field(default_factory=set)
    """The matches whose web pages must be updated."""
    has_uncounted_outage: OutageCheck = _no_outage
    is_overloaded: bool = False
    uncounted_delay: float = 0
    """The seconds of this process's current delay that have not yet been added to the clocks."""

    def offer_hooks(self, offer: Offer) -> OfferHooks:
        return next((f.offers[offer] for f in self.features if offer in f.offers), OfferHooks())

    async def run_wakeup(self, kind: str, subject: int) -> None:
        """Do now what a wake-up of this kind does, if its feature is enabled."""
        for feature in self.features:
            if kind in feature.wakeups:
                await feature.wakeups[kind].run(self, subject)

    async def lock(self, match: MatchId, seen_from: Chat | None = None) -> StoredMatch:
        """Lock and load a match. Raises `Refusal` if it is unknown, or not shown in `seen_from`."""
        stored = await matches.lock(self.tx, match, seen_from.id if seen_from else None)
        if stored is None:
            raise Refusal(NotFound.MATCH, match=match)
        return stored

    async def save_and_show(
        self, stored: StoredMatch, purpose: Purpose = Purpose.TABLE, *, preview: bool = False
    ) -> StoredMatch:
        """Save a match as a new revision, and mark its boards for redrawing.

        The redraw is `needed`, and so has priority, only on the boards that a player is using. With
        `preview`, only the draft is saved and no redraw is `needed`. While everybody plays on the
        web board, the chats' boards are not redrawn until the match ends.
        """
        is_on_pages, is_running = stored.is_played_on_pages, stored.status is Status.RUNNING
        stored = replace(
            stored,
            revision=stored.revision + 1,
            needed_revision=stored.needed_revision if preview else stored.revision + 1,
            on_page=stored.on_page if is_running else NOBODY,
        )
        await (matches.save_draft if preview else matches.save)(self.tx, stored)
        self.mark_revised(stored)
        behind = needed = await self.boards(stored, purpose)
        if not preview and stored.state:
            self.played[stored.id] = stored.awaits_computer
        if is_on_pages and purpose is Purpose.TABLE:
            needed = []
            if is_running:
                behind = [board for board in behind if not (board.message_id or board.is_behind)]
        elif stored.awaits_computer:  # Its move will redraw the board in a moment anyway.
            needed = []
        elif preview:
            # An overload skips only a completed draft's preview. Others carry the next buttons.
            is_shed = self.is_overloaded and stored.completed_at is not None
            behind = [] if is_shed else [b for b in behind if b.serves(stored.match.game.actor)]
            needed = []
        elif purpose is Purpose.TABLE and is_running:
            needed = [board for seat in Seat for board in boards.played_on(behind, seat)]
        for board in behind:
            is_needed = board in needed
            await boards.mark_behind(self.tx, board, stored.revision, self.now, needed=is_needed)
        self.touched.update(board.chat.address for board in behind)
        return stored

    def mark_revised(self, stored: StoredMatch) -> None:
        """Tell the match's pages of a change. The pages of a finished match show its rematch."""
        self.revised.add(stored.id)
        if stored.rematch_of:
            self.revised.add(stored.rematch_of)

    async def boards(self, stored: StoredMatch, purpose: Purpose = Purpose.TABLE) -> list[Board]:
        return await boards.with_purpose(self.tx, stored.id, purpose)

    async def boards_to_act(self, stored: StoredMatch) -> list[Board]:
        """Return the boards on which the player to act plays."""
        return boards.played_on(await self.boards(stored), stored.match.game.actor)

    async def notify(
        self, stored: StoredMatch, kind: notices.Kind, near_boards: Iterable[Board], lifetime: float
    ) -> None:
        """Queue a notice in the chat of each of these boards. It expires in `lifetime` seconds."""
        for board in near_boards:
            await notices.add(self.tx, stored, board.chat, board.topic, kind, self.now + lifetime)
            self.touched.add(board.chat.address)

    async def announce(
        self,
        kind: notices.Kind,
        subject: int | None,
        places: Iterable[tuple[Chat, str | None]],
        lifetime: float,
        *numbers: int,
    ) -> None:
        """Queue a notice that is not about a match, in each of these chats and topics.

        With `numbers`, each place gets one notice for each, which has it as its `decision`.
        """
        for chat, topic in places:
            await notices.replace_for(
                self.tx, kind, subject, chat, topic, self.now + lifetime, *numbers or [0]
            )
            self.touched.add(chat.address)

    async def notify_unreachable(
        self, stored: StoredMatch, kind: notices.Kind, lifetime: float
    ) -> None:
        """Queue a private notice for each player whose boards are all in groups that are lost."""
        match_boards = await self.boards(stored)
        for seat in Seat:
            is_in_private = any(b.chat.is_private and b.serves(seat) for b in match_boards)
            if boards.is_unreachable(match_boards, seat) and not is_in_private:
                await self.notify_in_private(stored, kind, seat, lifetime)

    async def notify_in_private(
        self, stored: StoredMatch, kind: notices.Kind, seat: Seat, lifetime: float
    ) -> None:
        """Queue a notice in the player's private chat on each of their platforms."""
        for chat in await self.open_private_chats(stored.seated[seat]):
            await notices.add(self.tx, stored, chat, None, kind, self.now + lifetime)
            self.touched.add(chat.address)

    async def places_to_tell(
        self, stored: StoredMatch, seat: Seat
    ) -> list[tuple[Chat, str | None]]:
        """Return the chats and topics that a player plays in or, if lost, their private chats."""
        theirs = boards.played_on(await self.boards(stored), seat)
        if all(board.is_lost and not board.chat.is_private for board in theirs):
            return [(chat, None) for chat in await self.open_private_chats(stored.seated[seat])]
        return [(board.chat, board.topic) for board in theirs]

    async def open_private_chats(self, player: PlayerId) -> list[Chat]:
        """Return the player's private chat on each of their platforms, ready to be written to.

        It is included even if they have never written to the bot there.
        """
        opened = []
        known = await chats.private_chats_of(self.tx, player)
        for account in await identities.accounts_of(self.tx, player):
            chat = next(
                (c for c in reversed(known) if c.address.platform is account.platform), None
            )
            if chat is None and (address := private_chat_of(account)):
                chat = await chats.register(self.tx, Place(address, None), player)
            if chat and chat.is_refusing:
                await chats.allow_retry(self.tx, chat.id)
            if chat:
                opened.append(chat)
        return opened


class SessionManager:
    """Opens the transactions that change matches. Every adapter shares one instance.

    It keeps no match in memory: each change loads a match and commits it.
    """

    def __init__(
        self,
        database: Database,
        now: Callable[[], float] = time.time,
        make_dice: DiceFactory = seeded_dice,
    ) -> None:
        self.database = database
        self.features: Sequence[Hooks] = ()
        """The enabled features, whose hooks run in this order."""
        self.now = now
        self._make_dice = make_dice
        self.on_commit: Callable[[News], None] = lambda news: None
        """Called after each commit with the chats and matches that changed."""
        self.capacity: Callable[[Address], int | None] = lambda chat: None
        """Returns how many live matches a chat's rate limit can carry, or None for no limit."""
        self.page_links: PageLinks | None = None
        """The addresses of the web board, if it is turned on."""
        self.has_uncounted_outage: OutageCheck = _no_outage
        self.overload = Overload()
        self.failures: dict[MatchId, Failure] = {}
        """The matches in which a change has failed on our side. Their clocks must be paused."""

    @asynccontextmanager
    async def change(self, *, shared: bool = False, durable: bool = True) -> AsyncIterator[Change]:
        """Commit the block's work, or nothing if it raises. Raises `DatabaseUnavailable`.

        A `shared` change touches only the one match that it locks, so others may run beside it. A
        change that is not `durable` can be lost in a power cut, so it must be safe to do again.
        """
        asked_at = time.monotonic()
        async with self.database.write(shared=shared, durable=durable) as tx:
            self.overload.record_wait(time.monotonic() - asked_at)
            change = Change(tx, self.now(), self._make_dice, self.capacity, self.features)
            change.has_uncounted_outage = self.has_uncounted_outage
            change.is_overloaded = bool(self.overload)
            change.uncounted_delay = self.overload.uncounted_delay()
            yield change
            await tx.announce(news := News(change.touched, change.played, change.revised))
        self.on_commit(news)

    @asynccontextmanager
    async def request(
        self, origin: Origin, *, shared: bool = False
    ) -> AsyncIterator[tuple[Change, Actor]]:
        """Open a change for a user's event. Raises `AlreadyHandled` if the event is a repeat."""
        async with self.change(shared=shared) as change:
            await receipts.record(change.tx, origin, change.now)
            player = await players.register(change.tx, origin.sender, origin.language)
            chat = await chats.register(change.tx, origin.place, player)
            yield change, Actor(origin, player, chat)

    async def record_refused_event(self, origin: Origin) -> None:
        """Mark a refused event as handled, so that it cannot succeed if it is delivered again."""
        async with self.change(shared=True) as change:
            await receipts.record(change.tx, origin, change.now)
