"""The weekly digest's message."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date

from chatbot.db.database import Transaction
from chatbot.features.clubs.summaries import listing, schedule
from chatbot.features.clubs.summaries.store import digests, figures
from chatbot.features.clubs.summaries.store.figures import Played
from chatbot.identity import CommunityId, Platform
from chatbot.match.hooks import EventLines, Period
from chatbot.match.store.notices import Notice
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.screen import Screen
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.people.store import clubs, preferences
from chatbot.ratings.store import ratings, standings
from chatbot.rules.variants import VARIANTS

_MOST_TIED = 2
"""How many of the players who share a first place are named."""


async def show_digest(
    tx: Transaction, notice: Notice, event_lines: Sequence[EventLines]
) -> tuple[Translator, Screen] | None:
    """Return the digest, or None if it is off or no match or event ended in its period."""
    chat, platform = notice.chat, notice.chat.address.platform
    digest = await digests.get(tx, chat.community)
    if digest is None:
        return None
    house_rules = await preferences.house_rules(tx, chat.community)
    _ = translator_for(house_rules.language, digest.language)
    club, period = await clubs.host_of(tx, chat.shared_by), digest.last
    played = await figures.played(tx, club, period)
    won = await listing.events_won(tx, _, chat, period, event_lines)
    if not (played.total or won):
        return None
    week = lines(
        _heading(_, period, await schedule.zone_of(tx, chat.community)),
        _played(_, played),
        await _most_active(tx, _, platform, club, period),
        await _biggest_gain(tx, _, platform, club, period),
    )
    leaders = await _leaders(tx, _, platform, club)
    coming = [line for each in event_lines for line in await each.open(tx, _, chat)]
    room = listing.MESSAGE_LENGTH - sum(map(listing.marked_up_length, (week, leaders)))
    winners = listing.section(_.label("Winners of events"), won, room // 2 if coming else room)
    room -= listing.marked_up_length(winners)
    open_events = listing.section(_.label("Current and coming events"), coming, room)
    keyboard = ((button(_.label("Leaderboard"), "leaderboard"),),) if leaders else ()
    return _, Screen(join([week, leaders, winners, open_events], "\n\n"), keyboard)


def _heading(_: Translator, period: Period, zone: str) -> Bold:
    days = (datetime.fromtimestamp(at, ZoneInfo(zone)) for at in period)
    since, until = (format_date(day, "d MMM", locale=_.language) for day in days)
    return Bold(_.label("Weekly digest: {since} – {until}", since=since, until=until))


def _played(_: Translator, played: Played) -> Text:
    if played.over_the_board:
        return _(
            "Matches played: {n} ({board} over the board)",
            n=played.total,
            board=played.over_the_board,
        )
    return _("Matches played: {n}", n=played.total)


async def _most_active(
    tx: Transaction, _: Translator, platform: Platform, club: CommunityId, period: Period
) -> Text:
    await asyncio.sleep(0)  # Each of the week's figures reads all its matches.
    tied = await figures.most_active(tx, club, period, _MOST_TIED + 1)
    if not tied:
        return ()
    names = await listing.names(tx, _, platform, [each.player for each in tied], _MOST_TIED)
    return _.plural(
        "Most active: {names} · {n} match",
        "Most active: {names} · {n} matches",
        tied[0].matches,
        names=names,
    )


async def _biggest_gain(
    tx: Transaction, _: Translator, platform: Platform, club: CommunityId, period: Period
) -> Text:
    await asyncio.sleep(0)
    tied = await figures.biggest_gains(tx, club, period, _MOST_TIED + 1)
    if not tied:
        return ()
    return _(
        "Biggest rating gain: {names} · {points} ({game})",
        names=await listing.names(tx, _, platform, [each.player for each in tied], _MOST_TIED),
        points=format(tied[0].points, "+.1f"),
        game=_(VARIANT_NAMES[tied[0].variant]),
    )


async def _leaders(tx: Transaction, _: Translator, platform: Platform, club: CommunityId) -> Text:
    """Name who is first in each game that has a leaderboard this season."""
    listed = []
    for game in VARIANTS:
        pool = await ratings.current_pool(tx, club, game)
        rows = await standings.page(tx, pool, 0, _MOST_TIED + 1, await standings.size(tx, pool))
        if first := [row.standing for row in rows if row.rank == 1]:
            ids, points = [each.player for each in first], first[0].rating.points
            names = await listing.names(tx, _, platform, ids, _MOST_TIED)
            listed.append((*_(VARIANT_NAMES[game]), ": ", *names, f" · {points:.0f}"))
    return lines(Bold(_.label("Leaders")), *listed) if listed else ()
