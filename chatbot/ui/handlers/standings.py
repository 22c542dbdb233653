"""`/leaderboard` and `/profile`."""

import re
from collections import Counter

from chatbot.formats.folding import fold
from chatbot.identity import CommunityId, Handle, Person, PlayerId
from chatbot.ranking.fibs import START
from chatbot.rules.variants import BACKGAMMON, VARIANTS, Variant
from chatbot.store import careers, chats, players, ratings, standings
from chatbot.store.database import Transaction
from chatbot.store.standings import Pool
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.leaderboard import PAGE, Leaderboard, leaderboard_screen
from chatbot.ui.screens.profile import Profile, profile_screen
from chatbot.ui.terms import read_variant

_SCOPES = {"here": False, "everywhere": True, "global": True, "all": True}
_CHART_POINTS = 200


async def leaderboard(call: Call) -> Reply:
    """The community's, or with `everywhere` and in private the installation's."""
    options = dict(call.options)
    named = " ".join(
        f"{name} {options.pop(name)}" for name in ("season", "page") if name in options
    )
    words = fold(" ".join([named, call.words, *options.values()]))
    numbers = {
        name or "page": int(n) for name, n in re.findall(r"(season|page)? ?\b(\d{1,9})\b", words)
    }
    rest = re.sub(r"(season|page)? ?\b\d{1,9}\b", " ", words).split()
    asked = read_variant(" ".join(word for word in rest if word not in _SCOPES))
    is_private = call.origin.place.is_private
    is_global = is_private or any(_SCOPES.get(word) for word in rest)
    async with call.manager.database.read() as tx:
        community = None if is_global else await chats.find_community(tx, call.origin.place)
        variant = asked or await _first_played(tx, community, call.house_terms.rules.variant)
        current = await ratings.current_pool(tx, community, variant.name)
        pool = current._replace(season=min(numbers.get("season") or current.season, current.season))
        board = Leaderboard(pool, is_global, current.season)
        if community or is_global:  # Otherwise nothing has ever happened in this community.
            total = await standings.size(tx, pool)
            pages = max(-(-total // PAGE), 1)
            page = min(numbers.get("page") or 1, pages)
            rows = await standings.page(tx, pool, (page - 1) * PAGE, PAGE, total)
            asker = await standings.ranked(
                tx, pool, await players.find(tx, call.origin.sender.account)
            )
            shown = (row.standing.player for row in [*rows, asker] if row)
            people = await players.named(tx, call.origin.place.chat.platform, *shown)
            board = board._replace(page=page, pages=pages, rows=rows, asker=asker, people=people)
    screen = leaderboard_screen(call.translator, board, is_private)
    # A result's button names no page, and must not turn the result into the leaderboard.
    return call.page(screen) if "page" in numbers else Reply(screen)


async def _first_played(tx: Transaction, community: CommunityId | None, usual: Variant) -> Variant:
    """A club that plays only tavla should not be shown an empty table of backgammon."""
    for variant in (usual, *VARIANTS.values()):
        if await standings.is_played(tx, await ratings.current_pool(tx, community, variant.name)):
            return variant
    return usual


async def profile(call: Call) -> Reply:
    """Of one game: the one named, or else the player's most played."""
    # A command sent in reply to a board names the bot as its member, but means the sender.
    member = call.member if call.member and not call.origin.replies_to else call.origin.sender
    named, platform = read_variant(call.all_words), call.origin.place.chat.platform
    async with call.manager.database.read() as tx:
        player, asker = (
            await _player(tx, call, member),
            await players.find(tx, call.origin.sender.account),
        )
        career = await careers.of_player(tx, player) if player else []
        community = await chats.find_community(tx, call.origin.place)
        is_met = any(
            each.opponent == asker or (community and each.community == community) for each in career
        )
        if player != asker and not is_met:  # A handle must not be a way to look up a stranger.
            player, career = None, []
        played = Counter(outcome.variant for outcome in career)
        variant = (
            named.name if named else max(played, key=played.__getitem__, default=BACKGAMMON.name)
        )
        career = [outcome for outcome in career if outcome.variant == variant]
        here = (
            await standings.ranked(tx, await ratings.current_pool(tx, community, variant), player)
            if community
            else None
        )
        everywhere = await standings.ranked(tx, Pool(None, variant), player)
        if (
            everywhere
            and not everywhere.standing.is_listed
            and not (player == asker and call.origin.place.is_private)
        ):
            everywhere = None
        charted = here or everywhere
        points = await standings.history(tx, charted.standing, _CHART_POINTS) if charted else []
        # Of a player's opponents, a chat hears only of the asker, or of one from its own community.
        local = Counter(
            each.opponent
            for each in career
            if community and each.community == community and not each.level
        )
        rival = asker if asker != player else max(local, key=local.__getitem__, default=None)
        people = await players.named(tx, platform, player, rival)
    chart = tuple(points if len(points) == _CHART_POINTS else [START, *points]) if points else ()
    shown = people[player].name if player else member.name
    return Reply(
        profile_screen(
            call.translator,
            Profile(shown, variant, here, everywhere, chart, career, people.get(rival)),
        )
    )


async def _player(tx: Transaction, call: Call, member: Person | Handle) -> PlayerId | None:
    if isinstance(member, Person):
        return await players.find(tx, member.account)
    return await players.find_by_handle(tx, call.origin.place.chat.platform, member)
