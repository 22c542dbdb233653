"""`/play`, `/challenge`, `/invite`, `/join`, `/find` and the Rematch button."""

from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.features.computer import actions
from chatbot.features.opponents import inline, invitations, queue
from chatbot.features.opponents.screens import no_opponent_screen, play_menu_screen
from chatbot.match import challenges
from chatbot.match.store import boards, match_lists, matches
from chatbot.match.store.notices import Notice
from chatbot.match.store.records import Status
from chatbot.match.views.outgoing import translator_in
from chatbot.messages.language import Translator
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.terms import USUAL_TERMS
from chatbot.people.store import players
from chatbot.routing import which_match
from chatbot.routing.call import Call


async def play(call: Call) -> Reply:
    """Show the `/play` menu. With no words or community defaults, the language picks the game."""
    is_unasked = not (call.all_words or call.defaults)
    usual = USUAL_TERMS.get(call.translator.language, "")
    terms = (replace(call, words=usual) if is_unasked else call).terms
    await inline.record_private_chat(call)
    is_private, has_help = call.origin.place.is_private, "help" in call.menu
    return call.page(play_menu_screen(call.translator, terms, is_private, has_help=has_help))


async def start_from_inline(call: Call) -> Reply:
    """Offer a way back to the sender's inline query or, if they cannot have made one, `/play`."""
    if inline.is_typed_in_private(call):
        return await inline.lead_back(call)
    return await play(replace(call, words=""))


async def invite(call: Call) -> None:
    await invitations.invite(
        call.manager, call.origin, call.terms, is_press=call.decision is not None
    )


async def join(call: Call) -> None:
    await invitations.join(call.manager, call.origin, call.all_words)


async def find(call: Call) -> None:
    await queue.find(call.manager, call.origin, call.terms)


async def show_no_opponent_notice(
    tx: Transaction, notice: Notice
) -> tuple[Translator, Screen] | None:
    """Draw the notice that nobody has been found yet, or return None if the search is over."""
    entry = await matches.get(tx, notice.match) if notice.match else None
    if entry is None or entry.status is not Status.OFFERED:
        return None
    people = await players.named(tx, notice.chat.address.platform, entry.maker)
    _ = await translator_in(tx, notice.chat, people[entry.maker])
    return _, no_opponent_screen(_, entry, people)


async def challenge(call: Call) -> None:
    is_press = call.decision is not None
    await challenges.offer(call.manager, call.origin, call.terms, call.member, is_press=is_press)


async def rematch(call: Call) -> Reply | None:
    match = (await which_match.attempt(call)).match
    async with call.manager.database.read() as tx:
        played = await which_match.visible(tx, call, match)
    if played.level:  # Against the computer, a spectator may start the rematch too.
        engines, rules, level = call.services.engines, played.terms.rules, played.level
        await actions.start(call.manager, engines, call.origin, rules, level, rematch_of=match)
        return None
    await challenges.rematch(call.manager, call.origin, match)
    async with call.manager.database.read() as tx:
        shown = await boards.of_match(tx, (await match_lists.rematches(tx, match))[-1].id)
    if any(board.chat.address == call.origin.place.chat for board in shown):
        return None
    _ = call.translator
    return Reply(Screen(_("The rematch is in the chat where you played.")))
