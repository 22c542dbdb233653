"""Offering a match, and the answers to an offer."""

import secrets
from dataclasses import replace

from chatbot.identity import Handle, MatchId, Origin, Person, PlayerId
from chatbot.play.manager import Actor, Change, SessionManager
from chatbot.play.progress import advance
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms
from chatbot.store import boards, matches, players, preferences
from chatbot.store.boards import Board, Purpose
from chatbot.store.notices import Kind
from chatbot.store.records import Status, StoredMatch


class NoChallenge(Reason):
    ONESELF = N_("You cannot challenge yourself.")
    BOT = N_("You cannot challenge a bot.")
    NOBODY_HERE = N_("There is nobody to challenge in a private chat: ask in a group or server.")
    REPEATED = N_("You have already made that challenge, and it is still open.")
    OWN = N_("You cannot accept your own challenge.")
    FOR_ANOTHER = N_("That challenge is for someone else.")
    OPEN_TO_ALL = N_("That challenge is open to everyone: only its maker can withdraw it.")
    TAKEN = N_("That challenge has already been accepted.")
    CLOSED = N_("That challenge is no longer open.")
    EXPIRED = N_("That challenge has expired.")
    NOT_YOUR_REMATCH = N_("Only the two players of that match can ask for a rematch.")
    UNFINISHED = N_("That match is not over yet.")
    REMATCH_BEGUN = N_("That rematch has already begun.")


def lifetime(terms: Terms) -> int:
    """How long an offer stands. The faster the clock, the sooner its maker must still be there."""
    return DAY if terms.clock.is_slow else 10 * MINUTE


async def offer(
    manager: SessionManager, origin: Origin, terms: Terms, opponent: Person | Handle | None
) -> None:
    """Challenge `opponent`, or anybody in the chat."""
    if origin.place.is_private:
        raise Refusal(NoChallenge.NOBODY_HERE)
    if opponent and opponent.is_bot:
        raise Refusal(NoChallenge.BOT)
    handle = opponent if isinstance(opponent, Handle) else None
    async with manager.request(origin) as (change, actor):
        rival = (
            await players.register(change.tx, opponent) if isinstance(opponent, Person) else None
        )
        if rival == actor.player or (handle and handle.belongs_to(origin.sender)):
            raise Refusal(NoChallenge.ONESELF)
        await _offer(change, actor, terms, rival, invited=handle)


async def accept(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    async with manager.request(origin) as (change, actor):
        await _accept(change, actor, await change.lock(match, actor.chat))


async def decline(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Decline a challenge to oneself, or withdraw one's own."""
    async with manager.request(origin) as (change, actor):
        stored = await change.lock(match, actor.chat)
        _require_open(stored, change.now)
        if stored.seat_of(actor.player) is Seat.FIRST:
            await close(change, stored, Status.WITHDRAWN)
        elif is_open_to_all(stored):
            raise Refusal(NoChallenge.OPEN_TO_ALL)
        elif is_for(stored, actor.player, origin.sender):
            await close(change, stored, Status.DECLINED)
        else:
            raise Refusal(NoChallenge.FOR_ANOTHER)


async def rematch(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Offer the same terms again. If the opponent already has, this accepts."""
    async with manager.request(origin) as (change, actor):
        played = await change.lock(match, actor.chat)
        seat = played.seat_of(actor.player)
        if seat is None:
            raise Refusal(NoChallenge.NOT_YOUR_REMATCH)
        if played.status not in (Status.FINISHED, Status.ABORTED):
            raise Refusal(NoChallenge.UNFINISHED)
        for again in await matches.rematches(change.tx, match):
            if again.status is Status.RUNNING:
                raise Refusal(NoChallenge.REMATCH_BEGUN)
            if again.status is Status.OFFERED and again.seat_of(actor.player) is Seat.SECOND:
                return await _accept(change, actor, await change.lock(again.id))
        # The offer goes where the first was made, even from a private board.
        [where] = await change.boards(played, Purpose.OFFER)
        rival = played.players[seat.other]
        if actor.chat.is_private:
            actor = actor._replace(
                chat=where.chat,
                origin=replace(origin, place=replace(origin.place, topic=where.topic)),
            )
        return await _offer(change, actor, played.terms, rival, again=match)


async def close(change: Change, stored: StoredMatch, status: Status) -> None:
    closed = replace(stored, status=status, invited=None, wake_at=None, ended_at=change.now)
    await change.show(closed, Purpose.OFFER)


def is_open_to_all(stored: StoredMatch) -> bool:
    return stored.players.second is None and stored.invited is None


def is_for(stored: StoredMatch, player: PlayerId | None, person: Person) -> bool:
    """Whether a challenge names this person."""
    if stored.invited:
        return stored.invited.belongs_to(person)
    return stored.seat_of(player) is Seat.SECOND


async def _offer(
    change: Change,
    actor: Actor,
    terms: Terms,
    rival: PlayerId | None,
    invited: Handle | None = None,
    again: MatchId | None = None,
) -> None:
    seats = Pair[PlayerId | None](actor.player, rival)
    for standing in await matches.shown_in(change.tx, actor.chat.address, Status.OFFERED):
        if (standing.players, standing.invited, standing.terms) == (seats, invited, terms):
            raise Refusal(NoChallenge.REPEATED)
    stored = await matches.create(
        change.tx,
        StoredMatch(
            id=MatchId(0),
            community=actor.chat.community,
            terms=terms,
            players=seats,
            seed=secrets.token_bytes(32),
            created_at=change.now,
            invited=invited,
            rematch_of=again,
            wake_at=change.now + lifetime(terms),
        ),
    )
    topic = actor.origin.place.topic
    await boards.create(change.tx, stored, actor.chat.id, topic, Purpose.OFFER, change.now)
    change.touched.add(actor.chat.address)


async def _accept(change: Change, actor: Actor, stored: StoredMatch) -> None:
    _require_open(stored, change.now)
    if stored.seat_of(actor.player) is Seat.FIRST:
        raise Refusal(NoChallenge.OWN)
    if not (is_open_to_all(stored) or is_for(stored, actor.player, actor.origin.sender)):
        raise Refusal(NoChallenge.FOR_ANOTHER)
    if stored.players.second is None:
        await matches.take_seat(change.tx, stored.id, Seat.SECOND, actor.player)
    stored = replace(
        stored,
        status=Status.RUNNING,
        players=stored.players.put(Seat.SECOND, actor.player),
        invited=None,
        salt=actor.origin.event_id,
    )
    # The table is a new message, because the offer may have scrolled away and edits ping nobody.
    [offered] = await change.boards(stored, Purpose.OFFER)
    chat, topic = offered.chat.id, offered.topic
    house = await preferences.house_rules(change.tx, stored.community)
    await boards.create(
        change.tx, stored, chat, topic, Purpose.TABLE, change.now, wants_thread=house.threads
    )
    dice = change.cup(stored.seed, stored.salt)
    stored = await advance(change, stored, Referee.begin(stored.terms.rules, dice))
    await change.show(stored, Purpose.OFFER)
    await _mind_crowding(change, stored, offered)


async def _mind_crowding(change: Change, stored: StoredMatch, beside: Board) -> None:
    """Say so if this match is one more than the chat's budget carries at a live pace."""
    capacity = change.capacity(beside.chat.address)
    if capacity is None or stored.terms.clock.is_slow:
        return
    live = 0
    for running in await matches.shown_in(change.tx, beside.chat.address, Status.RUNNING):
        tables = await change.boards(running)
        is_here = any(
            b.chat.id == beside.chat.id for seat in Seat for b in boards.played_on(tables, seat)
        )
        live += is_here and not running.terms.clock.is_slow
    if live > capacity:
        await change.notify(stored, Kind.CROWDED, [beside], 10 * MINUTE)


def _require_open(stored: StoredMatch, now: float) -> None:
    if stored.state:
        raise Refusal(NoChallenge.TAKEN)
    if stored.status in (Status.DECLINED, Status.WITHDRAWN):
        raise Refusal(NoChallenge.CLOSED)
    if stored.status is Status.EXPIRED or now >= stored.created_at + lifetime(stored.terms):
        raise Refusal(NoChallenge.EXPIRED)
