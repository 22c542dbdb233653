"""Players' and communities' settings. Only values that differ from the default are stored."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, TypeVar, cast

from sqlalchemy import bindparam, select, update

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import CommunityId, PlayerId
from chatbot.people.tables import communities, players

_HOUSE_RULES = Prepared(
    select(communities.c.settings).where(communities.c.id == bindparam("community"))
)


@dataclass(frozen=True)
class Preferences:
    """A player's settings. The field names are part of the stored format."""

    language: str | None = None
    theme: str | None = None
    auto_roll: bool = True
    auto_forced: bool = True
    confirm: bool = False
    pick_first: bool = False
    text_board: bool = False
    hidden: bool = False
    """Whether the player is hidden from the global leaderboard."""
    buttons: str | None = None
    """Either `plain` or `notation`. None leaves it to the game."""
    flip: bool = False
    """Whether home is drawn on the left."""
    tutor: bool = False
    """Whether blunders are held, in the matches against the computer that begin while it is on."""


@dataclass(frozen=True)
class HouseRules:
    """A community's settings. The field names are part of the stored format."""

    language: str | None = None
    threads: bool = False
    defaults: str = ""
    """The default terms of a challenge, as words."""
    channels: Sequence[str] = ()
    """Where matches may be started, as `Place.channel` names them. Empty means anywhere."""
    timezone: str | None = None
    """An IANA name."""


StoredSettings = TypeVar("StoredSettings", Preferences, HouseRules)
_DEFAULTS = {Preferences: Preferences(), HouseRules: HouseRules()}


def decode(kind: type[StoredSettings], data: dict[str, Any] | None) -> StoredSettings:
    if not data:
        return cast(StoredSettings, _DEFAULTS[kind])
    known = {field.name for field in fields(kind)}
    return kind(**{name: value for name, value in data.items() if name in known})


async def house_rules(tx: Transaction, community: CommunityId | None) -> HouseRules:
    if community is None:
        return HouseRules()
    return decode(HouseRules, await tx.value(_HOUSE_RULES, {"community": community}))


async def save_preferences(tx: Transaction, player: PlayerId, chosen: Preferences) -> None:
    await tx.execute(update(players).where(players.c.id == player).values(settings=_encode(chosen)))


async def save_house_rules(tx: Transaction, community: CommunityId, chosen: HouseRules) -> None:
    change = update(communities).where(communities.c.id == community)
    await tx.execute(change.values(settings=_encode(chosen)))


def _encode(chosen: Preferences | HouseRules) -> dict[str, Any]:
    defaults = asdict(type(chosen)())
    return {name: value for name, value in asdict(chosen).items() if value != defaults[name]}
