"""`/leaderboard`."""

import re
from collections.abc import Callable
from functools import partial
from math import ceil

from chatbot.db.database import Transaction
from chatbot.features.records.screens.leaderboard import (
    PAGE,
    Joiner,
    Leaderboard,
    leaderboard_screen,
)
from chatbot.formats.folding import fold
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_variant
from chatbot.messages.text import Code
from chatbot.people.store import chats, clubs, players
from chatbot.ratings.store import seasons, standings
from chatbot.ratings.store.standings import Pool
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call
from chatbot.rules.variants import VARIANTS, Variant

_SCOPES = {"here": False, "everywhere": True, "global": True, "all": True}
_NUMBER = re.compile(r"\b(season|page)? ?(\d{1,9})\b")


class NoStandings(Reason):
    WHICH_SEASON = N_("Which season? Give its number, as in {example}.")
    WHICH_PAGE = N_("Which page? Give its number, as in {example}.")
    SEASON = N_("There is no season {n} here. The current one is season {current}.")
    GLOBAL = N_("The global leaderboard has no seasons. Only a server or a group has them.")


async def leaderboard(call: Call) -> Reply:
    """Show the club's leaderboard, or the global one in private or with `everywhere`."""
    numbers, rest = _read_numbers(call)
    asked = read_variant(" ".join(word for word in rest if word not in _SCOPES))
    is_private = call.origin.place.is_private
    async with call.manager.database.long_read() as tx:
        if is_private or any(_SCOPES.get(word) for word in rest):
            board = await _global_board(tx, call, asked, numbers.get("season"))
        else:
            board = await _club_board(tx, call, asked, numbers.get("season"))
        if board.pool.community or board.is_global:  # Otherwise nothing has ever happened here.
            board = await _load_page(tx, call, board, numbers.get("page") or 1)
    screen = leaderboard_screen(call.translator, board, is_private)
    # A result's button names no page, and must not turn the result into the leaderboard.
    return call.page(screen) if "page" in numbers else Reply(screen)


def _read_numbers(call: Call) -> tuple[dict[str, int], list[str]]:
    """Return the `season` and `page` that are asked for, and the other words."""
    options = dict(call.options)
    named = [f"{name} {options.pop(name)}" for name in ("season", "page") if name in options]
    words = " ".join(fold(" ".join([*named, call.words, *options.values()])).split())
    numbers = {name or "page": int(number) for name, number in _NUMBER.findall(words)}
    rest = _NUMBER.sub(" ", words).split()
    if "season" in rest:
        raise Refusal(NoStandings.WHICH_SEASON, example=Code("/leaderboard season 1"))
    if "page" in rest:
        raise Refusal(NoStandings.WHICH_PAGE, example=Code("/leaderboard page 2"))
    if call.decision is not None and numbers.get("season") == 0:  # A button's current season.
        del numbers["season"]
    return numbers, rest


async def _global_board(
    tx: Transaction, call: Call, asked: Variant | None, number: int | None
) -> Leaderboard:
    if number not in (None, 1):
        raise Refusal(NoStandings.GLOBAL)
    return Leaderboard(await _pool_to_show(tx, call, asked, partial(Pool, None)), is_global=True)


async def _club_board(
    tx: Transaction, call: Call, asked: Variant | None, number: int | None
) -> Leaderboard:
    """Return the club's season with this number, or its current one, without rows."""
    community = await chats.find_community(tx, call.origin.place)
    club = await clubs.club_of(tx, community)
    listed = await seasons.of_club(tx, club) if club else []
    current = len(listed) or 1
    number = current if number is None else number
    if not 1 <= number <= current:
        raise Refusal(NoStandings.SEASON, n=number, current=current)
    if not listed:
        variant = asked or call.default_terms.rules.variant
        return Leaderboard(Pool(None, variant.name), is_global=False)
    season, joiner = listed[number - 1], None
    if season.community != club:
        joiner = Joiner.THIS_CHAT if season.community == community else Joiner.ANOTHER_CHAT
    pool = await _pool_to_show(tx, call, asked, season.pool)
    return Leaderboard(pool, is_global=False, season=number, seasons=current, joiner=joiner)


async def _pool_to_show(
    tx: Transaction, call: Call, asked: Variant | None, pool_of: Callable[[str], Pool]
) -> Pool:
    """Return the pool of the variant that is asked for, or else of one that has players.

    The chat's usual variant comes first. A club that plays only tavla should not be shown an empty
    backgammon leaderboard.
    """
    if asked:
        return pool_of(asked.name)
    usual = call.default_terms.rules.variant.name
    for pool in map(pool_of, (usual, *VARIANTS)):
        if await standings.has_listed_players(tx, pool):
            return pool
    return pool_of(usual)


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
