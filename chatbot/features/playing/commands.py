"""The commands of a match: the turn, answers to offers, resigning, `/board` and `/games`."""

import re
from collections.abc import Callable
from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.features.playing.actions import repost_board
from chatbot.features.playing.screens import confirmation, games_screen, resign_menu
from chatbot.formats.folding import fold_accents
from chatbot.formats.reading import AmbiguousPlay
from chatbot.formats.typed import UnreadablePlay, parse_play
from chatbot.match import challenges, resigning, turns
from chatbot.match.store import boards, match_lists, matches
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.match.turns import Attempt, load_for_player
from chatbot.match.views.board import draft_line
from chatbot.match.views.refusals import play_refusal_reply
from chatbot.messages.language import in_every_language
from chatbot.messages.play_words import is_plain
from chatbot.messages.screen import Reply, Screen, Tone
from chatbot.messages.terms import unknown_option
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call, Handler
from chatbot.rules.game import Phase
from chatbot.rules.movement import IllegalPlay
from chatbot.rules.position import BAR
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.taps import Tap
from chatbot.rules.variants import Margin

_TAP = re.compile(r"([1-9][0-9]?) ([1-6]{1,4})")
_MARGINS = {
    **{margin.name.lower(): margin for margin in Margin},
    "mars": Margin.GAMMON,
    "koks": Margin.BACKGAMMON,
}
_PRINTED = {**_MARGINS, "single game": Margin.SINGLE}
"""The margins by the messages that name them."""
AMOUNTS = (*_MARGINS, "match")


class NoOffer(Reason):
    TO_ANSWER = N_("There is no offer here for you to answer.")


class NotYours(Reason):
    MENU = N_("Those buttons are your opponent's. Use /resign to get your own.")


def _handler_for(decision: Callable[[Referee, Seat], Referee]) -> Handler:
    async def handler(call: Call) -> None:
        await turns.decide(call.manager, await which_match.attempt(call), decision)

    return handler


roll = _handler_for(Referee.roll)
double = _handler_for(Referee.double)
take = _handler_for(Referee.take)
beaver = _handler_for(Referee.beaver)
drop = _handler_for(Referee.drop)


async def move(call: Call) -> Reply | None:
    attempt = await which_match.attempt(call)
    try:
        stored = await turns.move(call.manager, attempt, call.all_words)
    except (UnreadablePlay, IllegalPlay, AmbiguousPlay) as refusal:
        return await _explain_refusal(call, attempt, refusal)
    return _toast(call, stored) if stored else None


async def plain_text(call: Call) -> Reply | None:
    """Treat text without a command as a play.

    In a group, text that is not a play may be conversation, so it is ignored unless the sender is
    expected to move.
    """
    try:
        parse_play(call.words)
    except UnreadablePlay:
        if not call.origin.place.is_private and not await _is_expected_to_play(call):
            return None
    return await move(replace(call, verb="move"))


async def tap(call: Call) -> Reply:
    """Handle a plain button, whose words are a point and the dice, as in `13 53`."""
    words = _TAP.fullmatch(call.words)
    if words is None or int(words[1]) > BAR:
        raise Refusal(turns.StepRefused.CANNOT_MOVE)
    tapped = Tap(int(words[1]), tuple(map(int, words[2])))
    return _toast(call, await turns.tap(call.manager, await which_match.attempt(call), tapped))


async def step(call: Call) -> Reply:
    """Handle a button in notation. Those with the older verb `step` leave the turn to Done."""
    attempt, waits = await which_match.attempt(call), call.verb == "step"
    try:
        stored = await turns.step(call.manager, attempt, call.words, waits_for_done=waits)
        return _toast(call, stored)
    except AmbiguousPlay as refusal:
        return await _explain_refusal(call, attempt, refusal)


async def pick(call: Call) -> Reply:
    point = next((point for point in range(1, BAR + 1) if str(point) == call.words), 0)
    return _toast(call, await turns.pick(call.manager, await which_match.attempt(call), point))


async def undo(call: Call) -> Reply | None:
    stored = await turns.undo(call.manager, await which_match.attempt(call))
    return _toast(call, stored) if stored.match.game.roll else None


async def done(call: Call) -> None:
    await turns.done(call.manager, await which_match.attempt(call))


def _toast(call: Call, stored: StoredMatch) -> Reply:
    plain = is_plain(call.reader.preferences.buttons, stored.terms.rules.variant)
    return Reply(Screen(draft_line(call.translator, stored, plain=plain)), Tone.TOAST)


async def _explain_refusal(call: Call, attempt: Attempt, refusal: Refusal) -> Reply:
    async with call.manager.database.read() as tx:
        stored = await matches.get(tx, attempt.match)
    if stored is None:
        raise refusal
    plain = is_plain(call.reader.preferences.buttons, stored.terms.rules.variant)
    return play_refusal_reply(call.translator, refusal, stored, call.verb, plain=plain)


async def _is_expected_to_play(call: Call) -> bool:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        named = await which_match.named_match(tx, call)
        return any(
            stored.match.game.phase is Phase.PLAY
            and stored.seat_of(player) is stored.match.game.mover
            for stored in await which_match.own_matches(tx, call)
            if named in (None, stored.id)
        )


async def accept(call: Call) -> None:
    attempt, is_challenge = await _offer_to_answer(call, declining=False)
    if is_challenge:
        await challenges.accept(call.manager, call.origin, attempt.match)
    else:
        await resigning.accept_resignation(call.manager, attempt)


async def decline(call: Call) -> None:
    attempt, is_challenge = await _offer_to_answer(call, declining=True)
    if is_challenge:
        await challenges.decline(call.manager, call.origin, attempt.match)
    else:
        await resigning.decline_resignation(call.manager, attempt)


async def _offer_to_answer(call: Call, *, declining: bool) -> tuple[Attempt, bool]:
    """Return the offer that a call answers, and whether it is of a match, not a resignation."""
    if call.match and call.decision is not None:
        return Attempt(call.origin, call.match, call.decision), call.decision == 0
    sender = call.origin.sender
    async with call.manager.database.read() as tx:
        match = await which_match.named_match(tx, call)
        if match is None:
            player = await players.find(tx, sender.account)

            def may_answer(stored: StoredMatch) -> bool:
                if stored.state:
                    offer = stored.state.game.resignation
                    return offer is not None and offer.seat is not stored.seat_of(player)
                if stored.offer is Offer.REPORT:  # It must not be confirmed by a slip.
                    return declining and stored.seat_of(player) is not None
                if stored.maker == player and not stored.offer.is_ready_check:
                    return declining
                is_open = challenges.is_open_to_all(stored) and not declining
                return is_open or challenges.is_for(stored, player, sender)

            offered = await match_lists.shown_in(tx, call.origin.place.chat, Status.OFFERED)
            offers = list(filter(may_answer, offered + await which_match.own_matches(tx, call)))
            if not offers:
                raise Refusal(NoOffer.TO_ANSWER)
            match = await which_match.only(tx, call, offers)
        stored = await matches.get(tx, match)
    return Attempt(call.origin, match), not (stored and stored.state)


async def board(call: Call) -> None:
    async with call.manager.database.read() as tx:
        own = [] if await which_match.named_match(tx, call) else await _playable_here(tx, call)
        match = await (
            which_match.only(tx, call, own) if own else which_match.own_or_chat_match(tx, call)
        )
    await repost_board(call.manager, call.origin, match)


async def games(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        running = await match_lists.of_player(tx, player, [Status.RUNNING]) if player else []
        here = {stored.id for stored in await _playable_here(tx, call)}
        seated = [each for stored in running for each in stored.players]
        people = await players.named(tx, call.platform, *seated)
    return Reply(games_screen(call.translator, player, running, here, people))


async def _playable_here(tx: Transaction, call: Call) -> list[StoredMatch]:
    """Return the sender's matches in this chat and those whose chat is lost; in private, all."""
    player = await players.find(tx, call.origin.sender.account)
    place, found = call.origin.place, []
    for stored in await match_lists.of_player(tx, player, [Status.RUNNING]) if player else []:
        shown = await boards.of_match(tx, stored.id)
        is_here = place.is_private or any(each.chat.address == place.chat for each in shown)
        if is_here or boards.is_unreachable(shown, stored.seat_of(player) or Seat.FIRST):
            found.append(stored)
    return found


async def resign(call: Call) -> Reply | None:
    """Show the resignation menu, or skip it if the words give one of `AMOUNTS`."""
    # "Which match?" must not carry the amount: in a group the opponent can press its buttons too.
    attempt = await which_match.attempt(replace(call, words="", options={}))
    return await _resign_or_ask(call, attempt, fold_accents(call.all_words).strip())


async def stop(call: Call) -> Reply | None:
    return await _resign_or_ask(call, await which_match.attempt(call), "match")


async def concede(call: Call) -> Reply | None:
    """Handle a resignation button. It names its seat, because in a group anybody can press it."""
    attempt = await which_match.attempt(call)
    _stored, seat = await load_for_player(call.manager, attempt)
    owner, _space, choice = call.words.partition(" ")
    if owner != str(seat):
        raise Refusal(NotYours.MENU)
    if choice == "confirmed":
        await resigning.give_up(call.manager, attempt)
        return None
    return await _resign_or_ask(call, attempt, choice)


async def _resign_or_ask(call: Call, attempt: Attempt, choice: str) -> Reply | None:
    printed = (margin for name, margin in _PRINTED.items() if choice in in_every_language(name))
    if margin := _MARGINS.get(choice) or next(printed, None):
        await resigning.offer_resignation(call.manager, attempt, margin)
        return None
    if choice not in ("", "match"):
        raise unknown_option(choice, AMOUNTS)
    screen = confirmation if choice else resign_menu
    return Reply(screen(call, *await load_for_player(call.manager, attempt)))
