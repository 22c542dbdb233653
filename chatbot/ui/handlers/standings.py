"""`/leaderboard` and `/profile`."""

from chatbot.identity import Handle, Person, PlayerId
from chatbot.rules.variants import BACKGAMMON, VARIANTS
from chatbot.store import chats, players, ratings
from chatbot.store.database import Transaction
from chatbot.store.ratings import Pool
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.standings import Ranked, leaderboard_screen, profile_screen
from chatbot.ui.terms import read_variant, unknown_option

_LEADERS = 10


async def leaderboard(call: Call) -> Reply:
    """The community's, or in a private chat the installation's."""
    variant, place = read_variant(call.all_words) or BACKGAMMON, call.origin.place
    async with call.manager.database.read() as tx:
        pool = Pool(await chats.find_community(tx, place), variant.name)
        if pool.community is None and not place.is_private:
            return Reply(leaderboard_screen(call.translator, pool, []))
        leaders = await ratings.leaders(tx, pool, _LEADERS)
        asker = await _ranked(tx, pool, await players.find(tx, call.origin.sender.account))
    points = [leader.rating.points for leader in leaders]
    rows = [Ranked(pool, points.index(leader.rating.points) + 1, leader) for leader in leaders]
    if asker and asker.standing not in leaders:
        rows.append(asker)
    return Reply(leaderboard_screen(call.translator, pool, rows))


async def profile(call: Call) -> Reply:
    if call.all_words:
        raise unknown_option(call.all_words)
    # A command sent in reply to a board names the bot as its member, but means the sender.
    member = call.member if call.member and not call.origin.replies_to else call.origin.sender
    async with call.manager.database.read() as tx:
        player = await _player(tx, call, member)
        community = await chats.find_community(tx, call.origin.place)
        pools = [
            Pool(where, name) for name in VARIANTS for where in dict.fromkeys([community, None])
        ]
        rows = [row for pool in pools if (row := await _ranked(tx, pool, player))]
    name = rows[0].standing.name if rows else member.name
    return Reply(profile_screen(call.translator, name, rows))


async def _player(tx: Transaction, call: Call, member: Person | Handle) -> PlayerId | None:
    if isinstance(member, Person):
        return await players.find(tx, member.account)
    return await players.find_by_handle(tx, call.origin.place.chat.platform, member)


async def _ranked(tx: Transaction, pool: Pool, player: PlayerId | None) -> Ranked | None:
    standing = (await ratings.standings(tx, pool, player)).get(player) if player else None
    return Ranked(pool, await ratings.rank(tx, pool, standing), standing) if standing else None
