"""`/leaderboard` and `/profile`."""

import re
from math import ceil
from statistics import mode

from chatbot.db.database import Transaction
from chatbot.features.records import store
from chatbot.features.records.screens.leaderboard import PAGE, Leaderboard, leaderboard_screen
from chatbot.features.records.screens.profile import Profile, profile_screen
from chatbot.formats.folding import fold
from chatbot.identity import CommunityId, Handle, Person, PlayerId
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_variant
from chatbot.people.store import chats, players
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store import ratings, standings
from chatbot.ratings.store.standings import Pool, Ranked
from chatbot.routing.call import Call
from chatbot.rules.variants import BACKGAMMON, VARIANTS, Variant

_SCOPES = {"here": False, "everywhere": True, "global": True, "all": True}
_NUMBER = re.compile(r"(season|page)? ?\b(\d{1,9})\b")
_CHART_POINTS = 200


async def leaderboard(call: Call) -> Reply:
    """Show the community's leaderboard, or the global one in private or with `everywhere`."""
    options = dict(call.options)
    named = [f"{name} {options.pop(name)}" for name in ("season", "page") if name in options]
    words = fold(" ".join([*named, call.words, *options.values()]))
    numbers = {name or "page": int(number) for name, number in _NUMBER.findall(words)}
    rest = _NUMBER.sub(" ", words).split()
    asked = read_variant(" ".join(word for word in rest if word not in _SCOPES))
    is_private = call.origin.place.is_private
    is_global = is_private or any(_SCOPES.get(word) for word in rest)
    async with call.manager.database.long_read() as tx:
        community = None if is_global else await chats.find_community(tx, call.origin.place)
        variant = asked or await _default_variant(tx, community, call.default_terms.rules.variant)
        current = await ratings.current_pool(tx, community, variant.name)
        pool = current._replace(season=min(numbers.get("season") or current.season, current.season))
        board = Leaderboard(pool, is_global, current.season)
        if community or is_global:  # Otherwise nothing has ever happened in this community.
            board = await _load_page(tx, call, board, numbers.get("page") or 1)
    screen = leaderboard_screen(call.translator, board, is_private)
    # A result's button names no page, and must not turn the result into the leaderboard.
    return call.page(screen) if "page" in numbers else Reply(screen)


async def _load_page(tx: Transaction, call: Call, board: Leaderboard, page: int) -> Leaderboard:
    """Return the leaderboard with that page's rows, or else the last page's, and the asker's."""
    total = await standings.size(tx, board.pool)
    pages = max(ceil(total / PAGE), 1)
    page = min(page, pages)
    rows = await standings.page(tx, board.pool, (page - 1) * PAGE, PAGE, total)
    player = await players.find(tx, call.origin.sender.account)
    asker = await standings.ranked(tx, board.pool, player)
    shown = (row.standing.player for row in [*rows, asker] if row)
    people = await players.named(tx, call.platform, *shown)
    return board._replace(page=page, pages=pages, rows=rows, asker=asker, people=people)


async def _default_variant(
    tx: Transaction, community: CommunityId | None, usual: Variant
) -> Variant:
    """Return `usual`, or the first variant with rated play if `usual` has none.

    A club that plays only tavla should not be shown an empty backgammon leaderboard.
    """
    for variant in (usual, *VARIANTS.values()):
        if await standings.has_listed_players(
            tx, await ratings.current_pool(tx, community, variant.name)
        ):
            return variant
    return usual


async def profile(call: Call) -> Reply:
    """Show a player's profile in the variant that is named, or else in their most played."""
    # A command sent in reply to a board names the bot as its member, but means the sender.
    member = call.member if call.member and not call.origin.replies_to else call.origin.sender
    named = read_variant(call.all_words)
    async with call.manager.database.long_read() as tx:
        found = await _load_profile(tx, call, member, named)
    return Reply(profile_screen(call.translator, found))


async def _load_profile(
    tx: Transaction, call: Call, member: Person | Handle, named: Variant | None
) -> Profile:
    """Load a member's profile, leaving out what the asker and their chat may not see."""
    player = await _player(tx, call, member)
    asker = await players.find(tx, call.origin.sender.account)
    community = await chats.find_community(tx, call.origin.place)
    career = await store.of_player(tx, player) if player else []
    local = [each for each in career if community and each.community == community]
    has_met = local or any(each.opponent == asker for each in career)
    if player != asker and not has_met:  # A handle must not be a way to look up a stranger.
        player, career = None, []
    played = [each.variant for each in career]
    variant = named.name if named else mode(played or [BACKGAMMON.name])
    career = [each for each in career if each.variant == variant]

    here = None
    if community:
        pool = await ratings.current_pool(tx, community, variant)
        here = await standings.ranked(tx, pool, player)
    everywhere = await standings.ranked(tx, Pool(None, variant), player)
    is_confidential = player == asker and call.origin.place.is_private
    if everywhere and not (everywhere.standing.is_listed or is_confidential):
        everywhere = None
    chart = await _chart(tx, here or everywhere)

    # The only opponent that a chat is shown is the asker, or one from its own community.
    opponents = [each.opponent for each in local if each.variant == variant and not each.level]
    rival = asker if asker != player else mode(opponents or [None])
    people = await players.named(tx, call.platform, player, rival)
    name = people[player].name if player else member.name
    return Profile(name, variant, here, everywhere, chart, career, people.get(rival))


async def _chart(tx: Transaction, ranked: Ranked | None) -> tuple[float, ...]:
    """Return the latest ratings, preceded by the starting rating if they go back that far."""
    points = await standings.history(tx, ranked.standing, _CHART_POINTS) if ranked else []
    return (INITIAL_RATING, *points) if 0 < len(points) < _CHART_POINTS else tuple(points)


async def _player(tx: Transaction, call: Call, member: Person | Handle) -> PlayerId | None:
    if isinstance(member, Person):
        return await players.find(tx, member.account)
    return await players.find_by_handle(tx, call.platform, member)
