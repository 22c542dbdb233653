"""`/admin digest`, alone or with `on` or `off`."""

from chatbot.features.clubs.summaries import actions, schedule
from chatbot.features.clubs.summaries.store import digests
from chatbot.formats.folding import fold
from chatbot.messages.buttons import button
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.text import Code, lines
from chatbot.messages.zones import moment
from chatbot.people.authority import require_moderator
from chatbot.people.store import chats
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call


class DigestRefused(Reason):
    STATE = N_("The weekly digest is turned on with {on}, and off with {off}.")


async def digest(call: Call) -> Reply:
    match fold(call.all_words):
        case "":
            await require_moderator(call.origin)
            return Reply(await _status(call))
        case "on":
            await actions.turn_on(call.manager, call.origin, call.translator.language)
        case "off":
            await actions.turn_off(call.manager, call.origin)
        case _:
            await require_moderator(call.origin)
            on, off = Code("/admin digest on"), Code("/admin digest off")
            raise Refusal(DigestRefused.STATE, on=on, off=off)
    return call.page(await _status(call))


async def _status(call: Call) -> Screen:
    _, place = call.translator, call.origin.place
    post_here = button(_.label("Post it here"), "admin", words="digest on")
    turn_off = button(_.label("Turn it off"), "admin", words="digest off")
    contents = _("It sums up the club's week on Mondays at 09:00. A week without play has none.")
    async with call.manager.database.read() as tx:
        community = await chats.find_community(tx, place)
        stored = await digests.get(tx, community)
        if stored is None:
            return Screen(lines(_("The weekly digest is off."), contents), ((post_here,),))
        due = moment(_, await schedule.due_at(tx, stored), await schedule.zone_of(tx, community))
    if (stored.spot.chat.address, stored.spot.topic) == (place.chat, place.topic):
        state, buttons = _("The weekly digest is on, and is posted here."), [turn_off]
    else:
        state = _("The weekly digest is on, and is posted in another channel or topic.")
        buttons = [post_here, turn_off]
    return Screen(lines(state, contents, _("The next one: {time}", time=due)), (tuple(buttons),))
