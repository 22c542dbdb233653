"""Linking, forgetting and merging reach every column that names a player, chat or community."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from sqlalchemy import Column, Delete, Engine, Update, event
from sqlalchemy.sql.visitors import iterate

from chatbot.db.tables import metadata
from chatbot.features.enabled import FEATURES
from chatbot.identity import Place
from chatbot.match.delivered import chat_moved
from tests.features.accounts.test_accounts import link_code
from tests.support.club import GROUP

# These go on naming a forgotten player, who has no name, for the sake of their opponents' history.
KEPT_WHEN_FORGOTTEN = {
    "seats.player_id",
    "ratings.player_id",
    "entrants.player_id",
    "tournaments.creator_id",
    "event_log.actor_id",
    "event_log.player_id",
    "event_log.other_id",
    "guests.player_id",  # A guest has no account from which to send /forget.
    "mergers.absorbed_id",
    "mergers.kept_id",
}
# A group that has ratings of its own, or shares a club, is not merged.
NEVER_MERGED = {
    "pools.community_id",
    "club_members.community_id",
    "club_members.club_id",
    "club_members.chat_id",
}


def columns_naming(*tables):
    keys = (key for table in metadata.tables.values() for key in table.foreign_keys)
    return {str(key.parent) for key in keys if key.column.table.name in tables}


@contextmanager
def columns_searched_by(*kinds):
    """Collects the columns by which statements of these kinds choose their rows."""
    found = set()

    def note(_connection, statement, *_arguments):
        if isinstance(statement, kinds) and statement.whereclause is not None:
            columns = (each for each in iterate(statement.whereclause) if isinstance(each, Column))
            found.update(str(each) for each in columns if each.table.name == statement.table.name)

    event.listen(Engine, "before_execute", note)
    try:
        yield found
    finally:
        event.remove(Engine, "before_execute", note)


async def missed_by_link(club, ada):
    code = await link_code(ada)
    with columns_searched_by(Update, Delete) as reached:
        await club.on_telegram("Adelaide", "777").links(code)
    return columns_naming("players") - reached


async def missed_by_forget(club, ada):
    await ada.privately.says("/settings walnut")
    with columns_searched_by(Delete) as reached:
        await ada.presses(await ada.says("/forget"), "Yes, forget me")
    return columns_naming("players") - reached - KEPT_WHEN_FORGOTTEN


async def missed_by_merge(club, ada):
    new = Place(GROUP.chat._replace(id="new"), community="new")
    for place in (GROUP, new):
        await ada.at(place).says("/challenge")
    with columns_searched_by(Update, Delete) as reached:
        await chat_moved(club.bot.manager, GROUP.chat, new.chat)
    return columns_naming("chats", "communities") - reached - NEVER_MERGED - {"chats.community_id"}


MISSED = {
    "on_link": missed_by_link,
    "on_forget": missed_by_forget,
    "on_club_merge": missed_by_merge,
}


@pytest.mark.parametrize("hook", MISSED)
async def test_no_column_is_missed(club, ada, hook):
    assert await MISSED[hook](club, ada) == set()


@pytest.mark.parametrize(
    ("hook", "column"),
    [
        ("on_link", "entrants.player_id"),
        ("on_forget", "uploads.player_id"),
        ("on_club_merge", "tournaments.chat_id"),
    ],
)
async def test_a_feature_that_lacks_its_hook_is_found(club, ada, hook, column):
    club.features = [replace(feature, **{hook: None}) for feature in FEATURES]
    await club.restart()
    assert column in await MISSED[hook](club, ada)
