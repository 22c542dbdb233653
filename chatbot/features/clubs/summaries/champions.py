"""The message that names a season's champions."""

from collections.abc import Sequence
from itertools import groupby

from chatbot.db.database import Transaction
from chatbot.features.clubs.summaries import listing
from chatbot.features.clubs.summaries.store import ended_seasons
from chatbot.identity import Platform
from chatbot.match.hooks import EventLines
from chatbot.match.store.notices import Notice
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.screen import Screen, in_rows
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.people.store import clubs, preferences
from chatbot.ratings.store import seasons, standings
from chatbot.ratings.store.standings import Pool
from chatbot.rules.variants import VARIANTS

_MEDALS = "🥇🥈🥉"
_MOST_NAMES = 5
"""How many players are named for one game, if ties put more than three in its first places."""


async def show_season_end(
    tx: Transaction, notice: Notice, event_lines: Sequence[EventLines]
) -> tuple[Translator, Screen] | None:
    chat, ended = notice.chat, await ended_seasons.get(tx, notice.decision)
    club_seasons = await seasons.of_club(tx, await clubs.host_of(tx, chat.shared_by))
    if ended is None or ended.season not in club_seasons:  # The chat has left the club.
        return None
    house_rules = await preferences.house_rules(tx, chat.community)
    _ = translator_for(house_rules.language, ended.language)
    number = club_seasons.index(ended.season) + 1
    parts: list[Text] = [(Bold(_.label("Season {n} is over", n=number)),)]
    buttons = []
    for game in VARIANTS:
        if places := await _first_places(tx, _, chat.address.platform, ended.season.pool(game)):
            label = _.label(VARIANT_NAMES[game])
            parts.append(lines(Bold(label), *places))
            title = _.label("Leaderboard: {game}", game=label)
            buttons.append(button(title, "leaderboard", words=f"{game} season {number}"))
    if not buttons:
        parts = [lines(*parts, _("It had no rated results, so its leaderboard has no champion."))]
    won = await listing.events_won(tx, _, chat, ended.period, event_lines)
    room = listing.MESSAGE_LENGTH - sum(map(listing.marked_up_length, parts))
    parts.append(listing.section(_.label("Winners of events"), won, room))
    return _, Screen(join(parts, "\n\n"), in_rows(buttons, 1))


async def _first_places(
    tx: Transaction, _: Translator, platform: Platform, pool: Pool
) -> list[Text]:
    """Return a line for each of the leaderboard's first three places. Ties share one."""
    rows = await standings.page(tx, pool, 0, _MOST_NAMES + 1, await standings.size(tx, pool))
    places = []
    for rank, group in groupby(rows, key=lambda row: row.rank):
        if rank <= len(_MEDALS):
            tied = [row.standing for row in group]
            ids, most = [each.player for each in tied], _MOST_NAMES - (rank - 1)
            named = await listing.names(tx, _, platform, ids, most)
            places.append((f"{_MEDALS[rank - 1]} ", *named, f" · {tied[0].rating.points:.0f}"))
    return places
