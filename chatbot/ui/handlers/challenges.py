"""`/challenge`, its answers, and Rematch."""

from chatbot.play import challenges, computer, resigning
from chatbot.play.sitting import Attempt
from chatbot.refusal import N_, Reason, Refusal
from chatbot.store import boards, matches, players
from chatbot.store.records import Status, StoredMatch
from chatbot.ui import choosing
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply, Screen


class NoOffer(Reason):
    TO_ANSWER = N_("There is no offer here for you to answer.")


async def challenge(call: Call) -> None:
    await challenges.offer(call.manager, call.origin, call.terms, call.member)


async def accept(call: Call) -> None:
    attempt, is_challenge = await _offer_meant(call, declining=False)
    if is_challenge:
        await challenges.accept(call.manager, call.origin, attempt.match)
    else:
        await resigning.accept(call.manager, attempt)


async def decline(call: Call) -> None:
    attempt, is_challenge = await _offer_meant(call, declining=True)
    if is_challenge:
        await challenges.decline(call.manager, call.origin, attempt.match)
    else:
        await resigning.decline(call.manager, attempt)


async def rematch(call: Call) -> Reply | None:
    match = (await choosing.attempt(call)).match
    async with call.manager.database.read() as tx:
        played = await choosing.visible(tx, call, match)
    if played.level:  # Anybody who has watched may take the computer on.
        engines, rules, level = call.services.engines, played.terms.rules, played.level
        await computer.start(call.manager, engines, call.origin, rules, level, rematch_of=match)
        return None
    await challenges.rematch(call.manager, call.origin, match)
    async with call.manager.database.read() as tx:
        shown = await boards.of_match(tx, (await matches.rematches(tx, match))[-1].id)
    if any(board.chat.address == call.origin.place.chat for board in shown):
        return None
    _ = call.translator
    return Reply(Screen(_("The rematch is in the chat where you played.")))


async def _offer_meant(call: Call, *, declining: bool) -> tuple[Attempt, bool]:
    """The offer that a call answers, and whether it is a challenge rather than a resignation."""
    if call.match and call.decision is not None:
        return Attempt(call.origin, call.match, call.decision), call.decision == 0
    sender = call.origin.sender
    async with call.manager.database.read() as tx:
        match = await choosing.named_match(tx, call)
        if match is None:
            player = await players.find(tx, sender.account)

            def may_answer(stored: StoredMatch) -> bool:
                if stored.state:
                    offer = stored.state.game.resignation
                    return offer is not None and offer.seat is not stored.seat_of(player)
                if stored.maker == player and not stored.offer.is_ready_check:
                    return declining
                is_open = challenges.is_open_to_all(stored) and not declining
                return is_open or challenges.is_for(stored, player, sender)

            offered = await matches.shown_in(tx, call.origin.place.chat, Status.OFFERED)
            offers = list(filter(may_answer, offered + await choosing.own_matches(tx, call)))
            if not offers:
                raise Refusal(NoOffer.TO_ANSWER)
            match = await choosing.only(tx, call, offers)
        stored = await matches.get(tx, match)
    return Attempt(call.origin, match), not (stored and stored.state)
