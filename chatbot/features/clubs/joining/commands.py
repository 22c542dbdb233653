"""`/admin club`, with a code, `here` or `leave`."""

from chatbot.features.clubs.joining import actions, screens
from chatbot.features.clubs.joining.actions import JoinRefused
from chatbot.formats.folding import fold
from chatbot.messages.screen import Reply, Screen
from chatbot.people.authority import require_moderator
from chatbot.people.store import chats, clubs
from chatbot.refusal import Refusal
from chatbot.routing.call import Call


async def club(call: Call) -> Reply:
    _, manager, origin, is_press = (
        call.translator,
        call.manager,
        call.origin,
        call.decision is not None,
    )
    match fold(call.all_words).split():
        case []:
            code = await actions.issue_code(manager, origin)
            async with manager.database.read() as tx:
                homes = await clubs.homes(tx, await chats.find_community(tx, origin.place))
            return Reply(screens.code_screen(_, code, homes))
        case ["confirm" | "decline" as verb, number] if is_press and number.isdecimal():
            await actions.answer(manager, origin, int(number[:9]), accepts=verb == "confirm")
            said = screens.joined_text(_) if verb == "confirm" else _("The request was declined.")
            return call.page(Screen(said))
        case ["here"]:
            await actions.move_home(manager, origin)
            return Reply(Screen(_("The club's events and open challenges are now shown here.")))
        case ["leave"] if is_press:
            await actions.leave(manager, origin)
            return call.page(Screen(_("This chat has left the club.")))
        case ["leave"]:
            return await _ask_before_leaving(call)
        case _:
            await actions.ask_to_join(manager, origin, call.all_words)
            return Reply(screens.asked_screen(_))


async def _ask_before_leaving(call: Call) -> Reply:
    await require_moderator(call.origin)
    async with call.manager.database.read() as tx:
        community = await chats.find_community(tx, call.origin.place)
        if not await clubs.homes(tx, community):
            raise Refusal(JoinRefused.ALONE)
        is_host = await clubs.club_of(tx, community) == community
    return Reply(screens.leaving_screen(call, is_host=is_host))
