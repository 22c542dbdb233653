"""Working out whom each name in a file stands for: a member of the club, or a new guest.

Nobody outside the club is ever matched, even by id. Otherwise a moderator could give any player a
rating here, or test guesses at a stranger's name and number.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chatbot.features.clubs.spreadsheets.refusals import ImportRefused
from chatbot.formats.spreadsheets.columns import Column
from chatbot.formats.spreadsheets.records import ClubSheet, Name
from chatbot.identity import PlayerId
from chatbot.refusal import Refusal
from chatbot.routing.naming import name_key


class NewGuest(NamedTuple):
    name: str
    id: str
    """Their id in the file, if any."""


Entrant = PlayerId | NewGuest


class Sender(NamedTuple):
    """The moderator who sent the file. They are a member even if they have never played here."""

    player: PlayerId
    name: str


class _Use(NamedTuple):
    line: int
    id_column: Column
    name: Name


def match_names(
    sheet: ClubSheet, members: Mapping[PlayerId, str], sender: Sender
) -> dict[Name, Entrant]:
    """Return whom each name stands for, in the file's order. Raises `Refusal` if one is unclear."""
    known: defaultdict[str, list[PlayerId]] = defaultdict(list)
    for player, name in (
        {**members, sender.player: sender.name} if sender.player in members else members
    ).items():
        known[_key(name)].append(player)
    known.setdefault(_key(sender.name), [sender.player])
    first_uses: dict[Name, _Use] = {}
    for use in _uses(sheet):
        first_uses.setdefault(use.name, use)
    namesakes: defaultdict[str, list[_Use]] = defaultdict(list)
    for use in sorted(first_uses.values()):
        namesakes[_key(use.name.text)].append(use)
    return {
        name: entrant
        for key, uses in namesakes.items()
        for name, entrant in _match_namesakes(uses, known[key]).items()
    }


def _match_namesakes(uses: list[_Use], members: list[PlayerId]) -> dict[Name, Entrant]:
    """Match all the spellings and ids of one name with the members who have that name."""
    by_id = {use.name.id: use for use in reversed(uses) if use.name.id} or {"": uses[0]}
    found: dict[str, Entrant] = {str(player): player for player in members if str(player) in by_id}
    free = [player for player in members if str(player) not in found]
    unmatched = sorted(use for id_, use in by_id.items() if id_ not in found)
    if free and unmatched and len(free) + len(unmatched) > 2:
        raise _unclear(unmatched[0])
    for _line, _column, name in unmatched:
        found[name.id] = free[0] if free else NewGuest(*name)
    if len(by_id) == 1:
        return dict.fromkeys((use.name for use in uses), *found.values())
    if without_id := [use for use in uses if not use.name.id]:
        raise _unclear(without_id[0])
    return {use.name: found[use.name.id] for use in uses}


def _unclear(use: _Use) -> Refusal:
    return Refusal(
        ImportRefused.NAMESAKES, line=use.line, value=use.name.text, column=use.id_column.value
    )


def _uses(sheet: ClubSheet) -> Iterator[_Use]:
    yield from (_Use(row.line, Column.ID, row.name) for row in sheet.members)
    yield from (_Use(row.line, Column.ID, row.name) for row in sheet.ratings)
    for row in sheet.results:
        yield _Use(row.line, Column.WINNER_ID, row.winner)
        yield _Use(row.line, Column.LOSER_ID, row.loser)


def _key(name: str) -> str:
    """Return the form in which names are compared: `name_key`, or the name if that is empty."""
    return name_key(name) or name
