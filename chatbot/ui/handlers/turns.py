"""The turn: dice, cube and checkers."""

from collections.abc import Callable
from dataclasses import replace

from chatbot.formats.reading import AmbiguousPlay
from chatbot.formats.typed import UnreadablePlay, parse_play
from chatbot.play import turns
from chatbot.play.sitting import Attempt
from chatbot.refusal import Refusal
from chatbot.rules.game import Phase
from chatbot.rules.movement import IllegalPlay
from chatbot.rules.position import BAR
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.turn import Draft
from chatbot.store import matches, players
from chatbot.ui import choosing
from chatbot.ui.call import Call, Handler
from chatbot.ui.screen import Reply, Screen, Tone
from chatbot.ui.screens.board import draft_line
from chatbot.ui.screens.refusals import play_refusal_reply


def _deciding(decision: Callable[[Referee, Seat], Referee]) -> Handler:
    async def handler(call: Call) -> None:
        await turns.decide(call.manager, await choosing.attempt(call), decision)

    return handler


roll = _deciding(Referee.roll)
double = _deciding(Referee.double)
take = _deciding(Referee.take)
beaver = _deciding(Referee.beaver)
drop = _deciding(Referee.drop)


async def move(call: Call) -> Reply | None:
    attempt = await choosing.attempt(call)
    try:
        draft = await turns.move(call.manager, attempt, call.all_words)
    except (UnreadablePlay, IllegalPlay, AmbiguousPlay) as refusal:
        return await _explain(call, attempt, refusal)
    return _toast(call, draft) if draft else None


async def remark(call: Call) -> Reply | None:
    """Text without a command. In a group it may be talk, which is no reason to butt in."""
    try:
        parse_play(call.words)
    except UnreadablePlay:
        if not call.origin.place.is_private and not await _is_expected_to_play(call):
            return None
    return await move(replace(call, verb="move"))


async def step(call: Call) -> Reply:
    attempt = await choosing.attempt(call)
    try:
        return _toast(call, await turns.step(call.manager, attempt, call.words))
    except AmbiguousPlay as refusal:
        return await _explain(call, attempt, refusal)


async def pick(call: Call) -> Reply:
    point = next((point for point in range(1, BAR + 1) if str(point) == call.words), 0)
    return _toast(call, await turns.pick(call.manager, await choosing.attempt(call), point))


async def undo(call: Call) -> Reply:
    return _toast(call, await turns.undo(call.manager, await choosing.attempt(call)))


async def done(call: Call) -> None:
    await turns.done(call.manager, await choosing.attempt(call))


def _toast(call: Call, draft: Draft) -> Reply:
    return Reply(Screen(draft_line(call.translator, draft)), Tone.TOAST)


async def _explain(call: Call, attempt: Attempt, refusal: Refusal) -> Reply:
    async with call.manager.database.read() as tx:
        stored = await matches.get(tx, attempt.match)
    if stored is None:
        raise refusal
    return play_refusal_reply(call.translator, refusal, stored, call.verb)


async def _is_expected_to_play(call: Call) -> bool:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        named = await choosing.named_match(tx, call)
        return any(
            stored.match.game.phase is Phase.PLAY
            and stored.seat_of(player) is stored.match.game.mover
            for stored in await choosing.own_matches(tx, call)
            if named in (None, stored.id)
        )
