"""A page of the standings, as text and as a picture."""

from collections.abc import Sequence
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple

from chatbot.match.views.people import People, fallback_name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Text, lines, plain, quoted
from chatbot.ratings.store.standings import Pool, Ranked, Standing
from chatbot.refusal import N_
from chatbot.render.sheets import Row, Standings
from chatbot.rules.variants import VARIANTS

PAGE = 10
_NAME_LENGTH = 20


class Joiner(Enum):
    """Whose standings a season holds, if they are from before a community joined the club."""

    THIS_CHAT = N_("before this chat joined")
    ANOTHER_CHAT = N_("another chat, before it joined")


class Leaderboard(NamedTuple):
    pool: Pool
    is_global: bool
    season: int = 1
    """Its place among the club's seasons, which can differ from the pool's own number."""
    seasons: int = 1
    joiner: Joiner | None = None
    page: int = 1
    pages: int = 1
    rows: Sequence[Ranked] = ()
    asker: Ranked | None = None
    people: People = MappingProxyType({})


def leaderboard_screen(_: Translator, board: Leaderboard, is_private: bool) -> Screen:
    """Draw a page of the leaderboard, adding the asker's own row if it is not on that page."""
    rows, asker = list(board.rows), board.asker
    if asker and asker.standing.is_listed and asker not in rows:
        rows = sorted([*rows, asker], key=lambda row: row.rank)
    title = _.label("Leaderboard: {game}", game=_(VARIANT_NAMES[board.pool.variant]))
    if board.is_global:
        title += " · " + _.label("everywhere")
    elif board.seasons > 1:
        title += " · " + _.label("season {n}", n=board.season)
    if board.joiner:
        title += " · " + _.label(board.joiner.value)
    is_over = board.season < board.seasons and not board.joiner
    listed = [
        (
            f"{rank}. ",
            Bold(quoted(board.people[each.player].name, _NAME_LENGTH)),
            f" {figures(each)}" + (" 🏆" if is_over and rank == 1 else ""),
        )
        for rank, each in rows
    ]
    footnote = _footnote(_, board, rows)
    text = lines(Bold(title), *listed, footnote)

    def picture_row(row: Ranked) -> Row:
        player = row.standing.player
        name, columns = quoted(board.people[player].name), _columns(row.standing)
        return Row(str(row.rank), name, columns, row == asker, fallback_name(_, player))

    picture = Standings(title, tuple(map(picture_row, rows)), note=plain(footnote))
    return Screen(text, _keyboard(_, board, is_private), picture, plain(text))


def figures(standing: Standing) -> str:
    return "{} ({})".format(*_columns(standing))


def _columns(standing: Standing) -> tuple[str, str]:
    mark = "?" if standing.rating.is_provisional else ""
    return f"{standing.rating.points:.0f}{mark}", f"{standing.wins}–{standing.losses}"


def _footnote(_: Translator, board: Leaderboard, rows: list[Ranked]) -> Text:
    if not rows and board.season < board.seasons:
        return _("That season had no rated match of this game.")
    if not rows:
        return _("No rated match yet. Be the first, with /challenge.")
    if any(row.standing.rating.is_provisional for row in rows):
        return _("Wins and losses are in brackets. A rating with ? is provisional.")
    return _("Wins and losses are in brackets.")


def _keyboard(_: Translator, board: Leaderboard, is_private: bool) -> Keyboard:
    variant, season = board.pool.variant, board.season

    def page_button(
        label: str,
        game: str = variant,
        page: int = 1,
        is_global: bool = board.is_global,
        season: int = season,
    ) -> Button:
        scope = "everywhere" if is_global else f"season {season}"
        return button(label, "leaderboard", words=f"{game} {scope} page {page}")

    pages = {board.page - 1: f"‹ {board.page - 1}", board.page + 1: f"{board.page + 1} ›"}
    navigation = [
        page_button(label, page=page) for page, label in pages.items() if 1 <= page <= board.pages
    ]
    if not is_private:
        scope = _.label("Here") if board.is_global else _.label("Everywhere")
        navigation.append(page_button(scope, is_global=not board.is_global, season=0))
    for other in (season - 1, season + 1):
        if 1 <= other <= board.seasons:
            navigation.append(
                page_button(_.label("season {n}", n=other).capitalize(), season=other)
            )
    games = [
        page_button(_.label(VARIANT_NAMES[game]), game) for game in VARIANTS if game != variant
    ]
    return tuple(tuple(row) for row in (navigation, games) if row)
