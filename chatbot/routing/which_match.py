"""Working out which match a typed command means."""

from chatbot.db.database import Transaction
from chatbot.identity import MatchId
from chatbot.match.manager import NotFound
from chatbot.match.store import boards, match_lists, matches
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.turns import Attempt
from chatbot.match.views.people import short_title
from chatbot.messages.buttons import button, carries
from chatbot.messages.screen import Reply, Screen, Tone, in_rows
from chatbot.messages.text import Code, quoted
from chatbot.people.store import clubs, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call

_MOST_CHOICES = 10


class NoMatch(Reason):
    NONE_HERE = N_("You have no match running here. Start one with /play.")
    NONE_YET = N_("You have not played a match yet. Start one with /play.")
    OVER_THE_BOARD = N_("Match #{match} was played over the board, so it has no moves.")


class WhichMatch(Exception):
    """A command could mean several matches, and `reply` asks which."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


async def attempt(call: Call) -> Attempt:
    """Return an `Attempt` at the match that is named or replied to, or the sender's only one."""
    if call.match:
        return Attempt(call.origin, call.match, call.decision)
    async with call.manager.database.read() as tx:
        match = await named_match(tx, call) or await only(tx, call, await own_matches(tx, call))
    return Attempt(call.origin, match)


async def own_or_chat_match(tx: Transaction, call: Call) -> MatchId:
    """Return the match that `attempt` would choose or, for a spectator, the chat's only one."""
    if match := await named_match(tx, call):
        return match
    own = await own_matches(tx, call)
    return await only(tx, call, own or await chat_matches(tx, call))


async def chat_matches(tx: Transaction, call: Call) -> list[StoredMatch]:
    """Return as many of the chat's running matches as a question can offer."""
    return await match_lists.shown_in(tx, call.origin.place.chat, Status.RUNNING, _MOST_CHOICES)


async def named_or_last_match(tx: Transaction, call: Call) -> StoredMatch:
    """Return the named match, or else the sender's last finished one, or else their newest.

    It is never a result from over the board.
    """
    if match := await named_match(tx, call):
        return await visible(tx, call, match)
    if player := await players.find(tx, call.origin.sender.account):
        if played := await match_lists.played_by(tx, player, 1):
            return played[0]
        if begun := await match_lists.last_begun(tx, player):
            return begun
        if reported := await match_lists.results_of(tx, player, 1):
            raise Refusal(NoMatch.OVER_THE_BOARD, match=reported[0].id)
    raise Refusal(NoMatch.NONE_YET)


async def visible(tx: Transaction, call: Call, match: MatchId) -> StoredMatch:
    """Load a match that has begun and is the sender's or this chat's, or raise `Refusal`."""
    stored = await matches.get(tx, match)
    if stored and stored.state:
        chats = {board.chat.address for board in await boards.of_match(tx, match)}
        player = await players.find(tx, call.origin.sender.account)
        if call.origin.place.chat in chats or stored.seat_of(player) is not None:
            return stored
    raise await refusal_to_show(tx, call, match, stored)


async def refusal_to_show(
    tx: Transaction, call: Call, match: MatchId, stored: StoredMatch | None
) -> Refusal:
    """Return the refusal for a match that cannot be shown.

    Only its players and its club are told that it was played over the board.
    """
    if stored and stored.status is Status.RECORDED:
        player = await players.find(tx, call.origin.sender.account)
        club = await clubs.communities_of(tx, await clubs.find(tx, call.origin.place))
        shown_in = {board.chat.community for board in await boards.of_match(tx, match)}
        if club & {stored.community, *shown_in} or stored.seat_of(player) is not None:
            return Refusal(NoMatch.OVER_THE_BOARD, match=match)
    return Refusal(NotFound.MATCH, match=match)


async def named_match(tx: Transaction, call: Call) -> MatchId | None:
    """Return the match that the call gives by number or whose board it replies to, if any."""
    if call.match or not call.origin.replies_to:
        return call.match
    return await boards.match_shown_by(tx, call.origin.place.chat, call.origin.replies_to)


async def own_matches(tx: Transaction, call: Call) -> list[StoredMatch]:
    player = await players.find(tx, call.origin.sender.account)
    if player is None:
        return []
    return await match_lists.of_player(tx, player, [Status.RUNNING], call.origin.place.chat)


async def only(tx: Transaction, call: Call, candidates: list[StoredMatch]) -> MatchId:
    """Return the one candidate. Raises `Refusal` if there is none, and `WhichMatch` if several."""
    if not candidates:
        raise Refusal(NoMatch.NONE_HERE)
    if len(candidates) == 1:
        return candidates[0].id
    _ = call.translator
    shown = candidates[-_MOST_CHOICES:]
    words = "".join(filter(str.isprintable, " ".join(call.all_words.split())))
    seated = [player for stored in shown for player in stored.players]
    people = await players.named(tx, call.platform, *seated)
    choices = [
        button(short_title(stored, people), call.verb, stored.decision_id, words)
        for stored in shown
    ]
    fitting = [choice for choice in choices if carries(choice, words)]
    question = _(
        "Which match? Reply to its board, or give its number, as in {example}.",
        example=Code(quoted(f"/{call.verb} #{shown[0].id} {words}", 60)),
    )
    raise WhichMatch(Reply(Screen(question, in_rows(fitting, 2)), Tone.REFUSAL))


async def replied_match_awaiting_sender(call: Call) -> MatchId | None:
    """Return the match whose board the sender replied to, if it is their turn in it."""
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        named = await named_match(tx, call)
        stored = await matches.get(tx, named) if named else None
    if stored is None or stored.status is not Status.RUNNING:
        return None
    return named if stored.seat_of(player) is stored.match.game.actor else None
