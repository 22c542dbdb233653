"""Giving a guest's results to a member who has an account. A moderator must confirm it."""

from chatbot.identity import Origin, PlayerId
from chatbot.match import merging
from chatbot.match.manager import SessionManager
from chatbot.messages.buttons import button
from chatbot.messages.screen import Reply, Screen, Style
from chatbot.messages.text import Bold, Code, quoted
from chatbot.people.authority import require_moderator
from chatbot.people.store import clubs, guests, identities, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import naming
from chatbot.routing.call import Call
from chatbot.routing.naming import Guest, Roster, take_members


class ClaimRefused(Reason):
    WHO = N_("Name a guest of this club and then, unless it is you, the member: {example}.")
    GONE = N_("That guest has already been claimed, or that member is no longer here.")
    ENTANGLED = N_("Those two share an open event or result. Try again when it is over.")


async def ask(call: Call, words: list[str]) -> Reply:
    """Find the guest and the member, who is the sender unless another is named."""
    _, origin = call.translator, call.origin
    async with call.manager.database.long_read() as tx:
        club = await clubs.find(tx, origin.place)
        club_guests = await guests.of_club(tx, club)
        roster = await Roster.of(tx, call.platform, club_guests)
        named, others = await take_members(tx, call, words, roster, 2)
        if others:
            roster = await Roster.of_club(tx, call.manager, call.platform, club)
            more, others = await take_members(tx, call, others, roster, 1)
            named += more
    claimed = [each for each in club_guests if each in named]
    member, *extra = [each for each in named if each not in claimed] or [origin.sender]
    if len(claimed) != 1 or others or extra or isinstance(member, Guest):
        raise Refusal(ClaimRefused.WHO, example=Code('/result claim "Ann Lee" @ann'))
    async with call.manager.request(origin) as (change, actor):
        [player] = await naming.register(change, [member], actor.chat.shared_by, is_moderator=False)
        people = await players.named(change.tx, call.platform, claimed[0], player)
    question = _(
        "Is the guest {guest} the member {name}? Once a moderator confirms, the guest's results "
        "are theirs for good.",
        guest=Bold(quoted(people[claimed[0]].name)),
        name=Bold(quoted(people[player].name)),
    )
    yes = button(_.label("Confirm"), "result", None, f"claim {claimed[0]} {player}", Style.DANGER)
    return Reply(Screen(question, ((yes,),)))


async def confirm(call: Call, guest: PlayerId, member: PlayerId) -> Reply:
    _, name = call.translator, await _merge(call.manager, call.origin, guest, member)
    return call.page(Screen(_("{name} now has that guest's results.", name=Bold(quoted(name)))))


async def _merge(manager: SessionManager, origin: Origin, guest: PlayerId, member: PlayerId) -> str:
    """Make the two one player, and return their name."""
    await require_moderator(origin)
    async with manager.request(origin) as (change, actor):
        is_guest = guest in await guests.of_club(change.tx, actor.chat.community)
        if not (is_guest and await identities.accounts_of(change.tx, member)):
            raise Refusal(ClaimRefused.GONE)
        if await merging.are_entangled(change, member, guest):
            raise Refusal(ClaimRefused.ENTANGLED)
        await merging.merge_players(change, member, guest)
        people = await players.named(change.tx, actor.chat.address.platform, member)
    await merging.MERGER.finish(manager, guest)
    return people[member].name
