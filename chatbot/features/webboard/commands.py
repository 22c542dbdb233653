"""`/table`, `/watch`, the Open board button, and the two verbs by which a page moves checkers."""

import re

from chatbot.db.database import Transaction
from chatbot.features.webboard import passes, screens, store
from chatbot.features.webboard.passes import NotAdmitted
from chatbot.match import turns
from chatbot.match.page_links import PageLinks, match_named_by
from chatbot.match.store import boards, match_lists, matches
from chatbot.match.store.records import Status, StoredMatch
from chatbot.messages.screen import Reply
from chatbot.messages.terms import unknown_option
from chatbot.people.store import chats, clubs, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call

_MOVES = re.compile(r"(?:[0-9]{1,2}-[1-6] ?){0,4}")


class NoPage(Reason):
    TURNED_OFF = N_("The web board is not turned on here. /board shows your match in the chat.")
    IN_PRIVATE = N_("Send /watch in a server or a group, and I will list the matches there.")


async def table(call: Call) -> Reply:
    links = page_links(call)
    async with call.manager.database.read() as tx:
        stored = await _match_meant(tx, call)
    return await _way_in(call, links, stored)


async def open_board(call: Call) -> Reply:
    """Handle the Open board button or its deep link. Either has the key, so anybody may watch."""
    links, match = page_links(call), match_named_by(call.words)
    async with call.manager.database.read() as tx:
        stored = await matches.get(tx, match) if match else None
    if not (stored and stored.state and links.is_key_of(stored, call.words)):
        raise Refusal(NotAdmitted.LINK)
    return await _way_in(call, links, stored)


async def watch(call: Call) -> Reply:
    if call.origin.place.is_private:
        raise Refusal(NoPage.IN_PRIVATE)
    words = call.all_words or "1"
    if not (words.isdecimal() and len(words) < 7):
        raise unknown_option(words)
    async with call.manager.database.read() as tx:
        community = await chats.find_community(tx, call.origin.place)
        total = await store.count_running_in(tx, community) if community else 0
        skip = min(max(int(words) - 1, 0), max(total - 1, 0) // screens.LISTED) * screens.LISTED
        ids = await store.running_in(tx, community, skip, screens.LISTED) if community else []
        running = await match_lists.with_ids(tx, ids)
        seated = (player for stored in running for player in stored.players)
        people = await players.named(tx, call.platform, *seated)
    links = call.manager.page_links
    return call.page(screens.watch_screen(call.translator, running, people, links, skip, total))


async def draft(call: Call) -> None:
    await turns.replace_draft(call.manager, await which_match.attempt(call), _read_moves(call))


async def finish(call: Call) -> None:
    await turns.play(call.manager, await which_match.attempt(call), _read_moves(call))


def _read_moves(call: Call) -> turns.Moves:
    """Read steps that are written as a point and a die, as in `13-5 8-3`."""
    if not _MOVES.fullmatch(call.words):
        raise Refusal(turns.StepRefused.CANNOT_MOVE)
    return [(int(point), int(die)) for point, die in re.findall(r"(\d+)-(\d)", call.words)]


def page_links(call: Call) -> PageLinks:
    if call.manager.page_links is None:
        raise Refusal(NoPage.TURNED_OFF)
    return call.manager.page_links


async def _match_meant(tx: Transaction, call: Call) -> StoredMatch:
    """Return the named match, or else the sender's own, or else the chat's only one.

    Of several own matches it takes one where it is the sender's turn. The page lists the rest.
    """
    place, player = call.origin.place, await players.find(tx, call.origin.sender.account)
    if named := await which_match.named_match(tx, call):
        stored, community = await matches.get(tx, named), await chats.find_community(tx, place)
        shown_in = {board.chat.community for board in await boards.of_match(tx, named)} - {None}
        is_theirs = stored is not None and stored.seat_of(player) is not None
        if (
            stored
            and stored.state
            and (shown_in & await clubs.communities_of(tx, community) or is_theirs)
        ):
            return stored
        raise await which_match.refusal_to_show(tx, call, named, stored)
    own = await which_match.own_matches(tx, call)
    others = [] if own or place.is_private else await which_match.chat_matches(tx, call)
    # A match that is played elsewhere is shown to a group only if the player names it.
    is_secret = place.is_private or call.origin.has_private_reply
    if player and is_secret and (place.is_private or not (own or others)):
        own = await match_lists.of_player(tx, player, [Status.RUNNING])
    if own:
        return min(own, key=lambda each: each.players[each.match.game.actor] != player)
    only = await which_match.only(tx, call, others)
    return next(each for each in others if each.id == only)


async def _way_in(call: Call, links: PageLinks, stored: StoredMatch) -> Reply:
    """Reply with the sender's own link if only they will see it, and otherwise with the button."""
    origin = call.origin
    async with call.manager.database.read() as tx:
        player = await players.find(tx, origin.sender.account)
        people = await players.named(tx, call.platform, *stored.players)
    if not (origin.place.is_private or origin.has_private_reply):
        return Reply(screens.button_screen(call.translator, stored, people, links))
    token = None
    if stored.seat_of(player) is not None:
        token = await passes.issue(call.manager, origin.sender.account, passes.LINK)
    return Reply(screens.link_screen(call, stored, people, links, token))
