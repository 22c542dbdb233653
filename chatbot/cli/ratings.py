"""The operator's commands for the ratings: `void` and `delist`. The bot can be running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from chatbot.cli.reporting import printable
from chatbot.cli.starting import exit_on, fail, read_settings, run_or_exit
from chatbot.db.errors import DatabaseUnavailable
from chatbot.identity import MatchId
from chatbot.refusal import Refusal

if TYPE_CHECKING:
    from chatbot.match.manager import SessionManager

_PLAYER_HELP = "A display name, an @username, or the #number that a list of namesakes gives."


def void(
    matches: Annotated[list[str] | None, typer.Argument(help="Matches' numbers.")] = None,
    player: Annotated[
        str | None, typer.Option(help=f"All of this player's. {_PLAYER_HELP}")
    ] = None,
) -> None:
    """Reverse rated results, in both the global ratings and their community's."""
    from chatbot.features.clubs import operator

    numbers = [each.strip("#, ") for each in matches or ()]
    if not (numbers or player) or not all(each.isdecimal() and len(each) < 10 for each in numbers):
        fail("Give the numbers of the matches to void, or --player.")

    async def work() -> bool:
        async with _manager() as manager:
            theirs = []
            if player:
                found, _name = await operator.find_player(manager, player)
                theirs = await operator.rated_matches(manager, found)
            named = [MatchId(int(number)) for number in numbers]
            voided = await operator.void_all(manager, {*named, *theirs})
        typer.echo(f"Matches voided: {len(voided)}.")
        for match in sorted(set(named) - voided):
            typer.echo(f"Match #{match} has no rated result to void.", err=True)
        return set(named) <= voided

    run_or_exit(work())


def delist(
    player: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    undo: Annotated[bool, typer.Option("--undo", help="List them again.")] = False,
) -> None:
    """Take a player off the global leaderboards. They stay on their communities' own."""
    from chatbot.features.clubs import operator

    async def work() -> bool:
        async with _manager() as manager:
            found, name = await operator.find_player(manager, player)
            await operator.set_delisted(manager, found, not undo)
        state = "no longer delisted" if undo else "off the global leaderboards"
        typer.echo(f"{printable(name)} (#{found}) is {state}.")
        return True

    run_or_exit(work())


@asynccontextmanager
async def _manager() -> AsyncIterator["SessionManager"]:
    from chatbot.db.opening import Location, open_database
    from chatbot.features.clubs.operator import OperatorError
    from chatbot.match.manager import SessionManager

    url = read_settings().database_url
    if (location := Location.of(url)).is_missing:
        fail(f"There is no file {location.name}. Set DATABASE_URL to the club's.")
    with exit_on(OperatorError, DatabaseUnavailable, Refusal):
        async with open_database(url) as database:
            yield SessionManager(database)
