"""Inline mode: invitations that a player posts in any chat, by typing the bot's name and terms.

A query arrives at every keystroke, and the bot is not told which result was posted. So a query
stores only a small row for each result, and `invitations.join` makes the match.
"""

import base64
import secrets
from collections.abc import Sequence

from chatbot.db.database import Transaction
from chatbot.engine.engines import Engines
from chatbot.features.opponents import store
from chatbot.features.opponents.screens import back_to_chat_screen, inline_result
from chatbot.features.opponents.store import InlineInvitation
from chatbot.identity import Origin, Platform, PlayerId
from chatbot.match import offers, start_links
from chatbot.match.manager import SessionManager
from chatbot.match.store import match_lists
from chatbot.match.store.records import Offer, Status
from chatbot.match.views.refusals import refusal_reply
from chatbot.messages.language import Translator
from chatbot.messages.screen import Reply
from chatbot.messages.terms import USUAL_TERMS, read_terms, write_terms
from chatbot.messages.text import Text, plain
from chatbot.people.codes import new_code
from chatbot.people.store import chats, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call, load_reader
from chatbot.routing.feature import InlineAnswer
from chatbot.routing.flood import FloodGate, Verdict
from chatbot.routing.services import Service, Services
from chatbot.rules.terms import Terms

START_KIND = "inline"
"""The kind of the deep link that the notice above the results opens."""
QUERIES_PER_MINUTE = 120
MOST_INVITATIONS = 100
"""The limit on a player's rows. An open one is never dropped, since it may have been posted."""

_OTHER_TERMS = ("bg 1", "bg 5", "tavla 5", "narde")
_LEAST_LIFE_LEFT = 5 / 6
"""An invitation is offered again while this share of its lifetime is left. It is never extended."""
_LONGEST_START_QUERY = 42
"""The bytes that fit in a deep link's 64 characters, in base64 and after `START_KIND`."""


class InlineRefused(Reason):
    NO_CHAT = N_("Tap here first, so that I can send you your board.")
    TOO_FAST = N_("You are typing too much at once. Try again in a minute.")
    TOO_MANY = N_("Too many invitations for now. Tap here and use /invite.")


class QueryLimit(Service):
    """The rate limit on each user's queries, which is separate from the one on their moves."""

    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self.gate = FloodGate(QUERIES_PER_MINUTE)


async def answer_query(services: Services, origin: Origin, query: str) -> InlineAnswer:
    """Offer an invitation on the query's terms or, if it is empty, to a few usual matches."""
    manager, sender = services.manager, origin.sender
    if services.get(QueryLimit).gate.admit(sender.account, manager.now()) is not Verdict.ALLOW:
        raise Refusal(InlineRefused.TOO_FAST)
    _ = (await load_reader(manager, origin)).translator
    try:
        invitations = await _prepare(manager, origin, _terms_for(query, _.language))
    except Refusal as refusal:
        return InlineAnswer(notice=plain(_explain(_, refusal)), start=_start_payload(query))
    now = manager.now()
    async with manager.database.read() as tx:
        link = await start_links.start_link(tx, now)
    return InlineAnswer([inline_result(_, each, sender.name, link, now) for each in invitations])


async def lead_back(call: Call) -> Reply:
    """Answer a tap on the notice, which has opened the private chat, with the way back.

    If the query could not be read, the reason is given in full, since a notice may be cut short.
    """
    _, query = call.translator, _query_in(call.words)
    await record_private_chat(call)
    async with call.manager.database.read() as tx:
        bot = await start_links.bot_username(tx, call.manager.now())
    try:
        read_terms(query, {})
    except Refusal as refusal:
        return Reply(back_to_chat_screen(_, bot, "", _explain(_, refusal)))
    return Reply(back_to_chat_screen(_, bot, query))


def is_typed_in_private(call: Call) -> bool:
    """Whether the call is a message in the private chat in which an inline match is played."""
    is_typed = call.decision is None
    return is_typed and call.platform is Platform.TELEGRAM and call.origin.place.is_private


async def record_private_chat(call: Call) -> None:
    """Record that the sender's private chat can be written to, if they have just typed in it.

    If a running match owes the chat a board, only its delivery counts. Otherwise a player could
    keep a chat that refuses every board from being marked as lost, and so keep their clock stopped.
    """
    chat = call.reader.chat
    if not is_typed_in_private(call) or (chat and not chat.is_refusing):
        return
    async with call.manager.request(call.origin) as (change, actor):
        for running in await match_lists.shown_in(change.tx, actor.chat.address, Status.RUNNING):
            shown = await change.boards(running)
            if any(board.is_behind and board.chat.id == actor.chat.id for board in shown):
                return
        await chats.clear_refusals(change.tx, actor.chat.id)


def _terms_for(query: str, language: str) -> list[Terms]:
    asked = [query] if query.strip() else [USUAL_TERMS.get(language, ""), *_OTHER_TERMS]
    return list(dict.fromkeys(read_terms(words, {}) for words in asked))


async def _prepare(
    manager: SessionManager, origin: Origin, wanted: Sequence[Terms]
) -> list[InlineInvitation]:
    """Return an invitation for each of the terms, storing those that the sender does not have.

    Raises `Refusal`. The write lock is taken only if there is something to store.
    """
    async with manager.database.read() as tx:
        _maker, found = await _reusable(tx, origin, wanted, manager.now())
    if len(found) < len(wanted):
        # A row that a power cut loses is an unknown code, which is not worth a wait for the disk.
        async with manager.change(shared=True, durable=False) as change:
            maker, found = await _reusable(change.tx, origin, wanted, change.now)
            for terms in (each for each in wanted if each not in found):
                found[terms] = _new_invitation(maker, origin.place.chat.platform, terms, change.now)
                await store.add(change.tx, found[terms])
            await store.keep_latest(change.tx, maker, MOST_INVITATIONS)
    return [found[terms] for terms in wanted]


async def _reusable(
    tx: Transaction, origin: Origin, wanted: Sequence[Terms], now: float
) -> tuple[PlayerId, dict[Terms, InlineInvitation]]:
    """Return the sender's player, and their recent invitations on any of the wanted terms.

    Raises `Refusal` if they could not be shown a board, or have no room for the missing ones.
    """
    maker = await players.find(tx, origin.sender.account)
    chat = await chats.find(tx, origin.place.chat)
    if maker is None or chat is None or chat.is_refusing:
        raise Refusal(InlineRefused.NO_CHAT)
    theirs = await store.open_of(tx, maker, now)
    found = {
        each.terms: each
        for each in theirs
        if each.terms in wanted
        and each.expires_at - now
        >= offers.lifetime(Offer.INVITATION, each.terms) * _LEAST_LIFE_LEFT
    }
    if len(theirs) + len(wanted) - len(found) > MOST_INVITATIONS:
        raise Refusal(InlineRefused.TOO_MANY)
    return maker, found


def _new_invitation(
    maker: PlayerId, platform: Platform, terms: Terms, now: float
) -> InlineInvitation:
    expires_at = now + offers.lifetime(Offer.INVITATION, terms)
    return InlineInvitation(new_code(), maker, platform, terms, secrets.token_bytes(32), expires_at)


def _explain(_: Translator, refusal: Refusal) -> Text:
    return refusal_reply(_, refusal).screen.text


def _start_payload(query: str) -> str:
    """Return a deep link's payload that carries the query.

    A long query is replaced by keywords for the same terms, or left out if it cannot be read.
    """
    words = " ".join(query.split()).encode(errors="replace")
    if len(words) > _LONGEST_START_QUERY:
        try:
            words = write_terms(read_terms(query, {})).encode()
        except Refusal:
            words = b""
    return f"{START_KIND}_{base64.urlsafe_b64encode(words).decode().rstrip('=')}"


def _query_in(value: str) -> str:
    """Return the query that `_start_payload` encoded, or "" if `value` is anything else."""
    try:
        words = base64.urlsafe_b64decode(value + "==")
        return words.decode() if len(words) <= _LONGEST_START_QUERY else ""
    except ValueError:
        return ""
