"""Choosing the level that matches a player's own recent play."""

from chatbot.analysis.breakdowns import Losses
from chatbot.analysis.levels import PrLevel
from chatbot.db.database import Database
from chatbot.features.reviews.store import careers
from chatbot.identity import Address
from chatbot.people.store import players
from chatbot.rules.variants import Variant

_MATCHES = 20
_DECISIONS = 400
"""The latest matches count, until they have this many decisions."""
_NEWCOMER_PR, _NEWCOMER_DECISIONS = 20, 20
"""Until a player has made this many decisions, those that are missing count as at this PR."""


async def level_for(database: Database, account: Address, variant: Variant) -> PrLevel:
    """Go by the player's reviewed matches of this game or, if there are none, of any game."""
    async with database.long_read() as tx:
        player, latest = await players.find(tx, account), []
        if player:
            latest = await careers.matches_of(tx, player, variant, _MATCHES)
            latest = latest or await careers.matches_of(tx, player, None, _MATCHES)
    recent = Losses()
    for match in latest:
        if recent.decisions < _DECISIONS:
            recent = Losses.total([recent, match.losses])
    missing = max(_NEWCOMER_DECISIONS - recent.decisions, 0)
    assumed = Losses(missing * _NEWCOMER_PR / 500, missing)
    return PrLevel.matching(Losses.total([recent, assumed]).pr)
