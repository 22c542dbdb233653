"""Choosing the level that matches a player's own recent play."""

from chatbot.analysis.breakdowns import Losses
from chatbot.analysis.levels import PrLevel
from chatbot.identity import Address
from chatbot.match.manager import SessionManager
from chatbot.people.store import players
from chatbot.rules.variants import Variant

_DECISIONS = 400
"""The latest matches count, until they have this many decisions."""
_NEWCOMER_PR, _NEWCOMER_DECISIONS = 20, 20
"""Until a player has made this many decisions, those that are missing count as at this PR."""


async def level_for(manager: SessionManager, account: Address, variant: Variant) -> PrLevel:
    latest: list[Losses] = []
    async with manager.database.long_read() as tx:
        player = await players.find(tx, account)
        for feature in manager.features:
            if player and feature.recent_play:
                latest += await feature.recent_play(tx, player, variant)
    recent = Losses()
    for losses in latest:
        if recent.decisions < _DECISIONS:
            recent = Losses.total([recent, losses])
    missing = max(_NEWCOMER_DECISIONS - recent.decisions, 0)
    assumed = Losses(missing * _NEWCOMER_PR / 500, missing)
    return PrLevel.matching(Losses.total([recent, assumed]).pr)
