"""Changing what a player has chosen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from chatbot.identity import Origin
from chatbot.play.manager import SessionManager
from chatbot.store import boards, matches, players, preferences, ratings
from chatbot.store.records import Status

_SEEN_ON_BOARDS = {"language", "theme", "confirm", "pick_first", "text_board"}


async def choose(manager: SessionManager, origin: Origin, changes: Mapping[str, Any]) -> None:
    """Change the sender's preferences, and redraw their boards where it shows."""
    async with manager.request(origin) as (change, actor):
        before = (await players.preferences_of(change.tx, actor.player))[actor.player]
        after = replace(before, **changes)
        await preferences.save_preferences(change.tx, actor.player, after)
        if after.hidden != before.hidden:
            await ratings.relist(change.tx, actor.player)
        if after == before or _SEEN_ON_BOARDS.isdisjoint(changes):
            return
        for running in await matches.of_player(change.tx, actor.player, [Status.RUNNING]):
            stored = await change.show(await change.lock(running.id))
            if after.text_board != before.text_board:
                # Telegram cannot take the picture out of a message, so a new one is needed.
                for board in await change.boards(stored):
                    await boards.lower(change.tx, board, stored.revision, board.topic, change.now)
