"""Telling opponents that a vacation has begun, and its player that it is over.

A chat gets one notice, however many of the player's matches it shows.
"""

from chatbot.db.database import Transaction
from chatbot.features.accounts.vacations import store
from chatbot.features.accounts.vacations.allowance import MOST_DAYS, Vacation
from chatbot.features.accounts.vacations.screens import end_screen, start_screen
from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import boards, match_lists, notices
from chatbot.match.store.notices import Kind, Notice
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.views.outgoing import translator_in
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.people.store import chats, players
from chatbot.people.store.chats import Chat
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Seat

_LIFETIME = MOST_DAYS * DAY


async def queue_start(change: Change, player: PlayerId) -> None:
    places = []
    for stored, seat in await _waiting_matches(change.tx, player):
        places += await change.places_to_tell(stored, seat.other)
    await _queue(change, player, Kind.VACATION, places)


async def queue_for_new_match(change: Change, stored: StoredMatch, seat: Seat) -> None:
    """Tell the opponent in a new match that the player in `seat` is on vacation."""
    if not _waits(stored):
        return
    player, expires_at = stored.seated[seat], change.now + _LIFETIME
    for chat, topic in await change.places_to_tell(stored, seat.other):
        await notices.add(change.tx, stored, chat, topic, Kind.VACATION, expires_at, player)
        change.touched.add(chat.address)


async def queue_end(change: Change, player: PlayerId, vacation: Vacation) -> None:
    """Ping the player where they play their slow matches, or else where they asked for it."""
    places = []
    for stored, seat in await _waiting_matches(change.tx, player):
        places += await change.places_to_tell(stored, seat)
    await _queue(change, player, Kind.VACATION_OVER, places or [(vacation.chat, vacation.topic)])


async def show_start(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    player = notice.player
    if player is None or not (vacation := await store.current(tx, player)):
        return None
    opponents = [
        stored.seated[seat.other]
        for stored, seat in await _waiting_matches(tx, player)
        if notice.match in (None, stored.id) and await _reaches(tx, notice, stored, seat.other)
    ]
    if not opponents:
        return None
    people = await players.named(tx, notice.chat.address.platform, player, *opponents)
    readers = [people[each] for each in dict.fromkeys(opponents)]
    _ = await translator_in(tx, notice.chat, *readers)
    queued_at = notice.expires_at - _LIFETIME
    return _, start_screen(_, people[player], readers, vacation, queued_at)


async def show_end(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    if notice.player is None or await store.current(tx, notice.player):
        return None
    player = (await players.named(tx, notice.chat.address.platform, notice.player))[notice.player]
    _ = await translator_in(tx, notice.chat, player)
    return _, end_screen(_, player)


async def _queue(
    change: Change, player: PlayerId, kind: Kind, places: list[tuple[Chat, str | None]]
) -> None:
    """Queue one notice in each place, instead of any about an earlier start or end."""
    await notices.remove_about(change.tx, player, [Kind.VACATION, Kind.VACATION_OVER])
    for chat, topic in {(chat.id, topic): (chat, topic) for chat, topic in places}.values():
        await notices.add_about(change.tx, player, chat, topic, kind, change.now + _LIFETIME)
        change.touched.add(chat.address)


async def _waiting_matches(tx: Transaction, player: PlayerId) -> list[tuple[StoredMatch, Seat]]:
    """Return the player's matches that a vacation affects, each with their seat."""
    return [
        (stored, seat)
        for stored in await match_lists.of_player(tx, player, [Status.RUNNING])
        if _waits(stored) and (seat := stored.seat_of(player)) is not None
    ]


def _waits(stored: StoredMatch) -> bool:
    return stored.terms.clock.is_slow or stored.is_adjourned


async def _reaches(tx: Transaction, notice: Notice, stored: StoredMatch, seat: Seat) -> bool:
    """Return whether the notice is in this player's private chat, or where they play the match."""
    if notice.chat.is_private:
        return await chats.owner_of(tx, notice.chat.id) == stored.seated[seat]
    # A new match's board may have moved to its thread since the notice was queued.
    return notice.match == stored.id or any(
        (board.chat.id, board.topic) == (notice.chat.id, notice.topic)
        for board in boards.played_on(await boards.of_match(tx, stored.id), seat)
    )
