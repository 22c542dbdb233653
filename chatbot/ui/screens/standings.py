"""The leaderboard, and a player's profile."""

from typing import NamedTuple

from chatbot.store.ratings import Pool, Standing
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen
from chatbot.ui.screens.terms import VARIANT_NAMES
from chatbot.ui.text import Bold, Text, lines, quoted


class Ranked(NamedTuple):
    pool: Pool
    rank: int
    standing: Standing


def leaderboard_screen(_: Translator, pool: Pool, rows: list[Ranked]) -> Screen:
    title = Bold(_.label("Leaderboard: {game}", game=_(VARIANT_NAMES[pool.variant])))
    if not rows:
        return Screen(lines(title, _("No rated match yet. Be the first, with /challenge.")))
    listed = [
        (f"{rank}. ", Bold(quoted(standing.name)), f" {_figures(standing)}")
        for _pool, rank, standing in rows
    ]
    return Screen(lines(title, *listed, _footnote(_, rows)))


def profile_screen(_: Translator, name: str, rows: list[Ranked]) -> Screen:
    if not rows:
        return Screen(_("{name} has not finished a rated match yet.", name=Bold(quoted(name))))

    def line(row: Ranked) -> Text:
        game, figures = _(VARIANT_NAMES[row.pool.variant]), _figures(row.standing)
        if row.pool.community:
            return _("{game} here: {figures} · place {n}", game=game, figures=figures, n=row.rank)
        return _("{game} everywhere: {figures} · place {n}", game=game, figures=figures, n=row.rank)

    return Screen(lines(Bold(quoted(name)), *map(line, rows), _footnote(_, rows)))


def _figures(standing: Standing) -> str:
    mark = "?" if standing.rating.is_provisional else ""
    return f"{standing.rating.points:.0f}{mark} ({standing.wins}–{standing.losses})"


def _footnote(_: Translator, rows: list[Ranked]) -> Text:
    if any(row.standing.rating.is_provisional for row in rows):
        return _("Wins and losses are in brackets. A rating with ? is provisional.")
    return _("Wins and losses are in brackets.")
