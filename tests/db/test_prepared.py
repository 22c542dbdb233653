import pytest
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from chatbot.db.prepared import Prepared
from chatbot.db.tables import heartbeats, metadata
from chatbot.match.tables import boards, matches

BEAT = Prepared(insert(heartbeats))
OF_PLATFORMS = Prepared(
    select(heartbeats.c.at).where(heartbeats.c.platform.in_(bindparam("names"))).order_by("at"),
    "names",
)


async def test_every_table_reads_as_it_does_through_sqlalchemy(club, ada, ben):
    await club.start_match(ada, ben, "5 live")
    await ada.says("/settings theme walnut")
    await ada.says("/move 8/5 6/5")
    async with club.bot.manager.database.read() as tx:
        for table in metadata.tables.values():
            query = select(table).order_by(*table.primary_key)
            expected = [row._asdict() for row in await tx.execute(query)]
            found = [row._asdict() for row in await tx.run(Prepared(query), {})]
            assert repr(found) == repr(expected)


async def test_json_null_and_booleans_are_written_as_sqlalchemy_writes_them(club, ada, ben):
    await club.start_match(ada, ben)
    values = {"reserves": None, "forgiven": None, "on_page": [True, False], "warned": True}
    stored = []
    for is_prepared in (False, True):
        club.sql("UPDATE matches SET reserves = '1', forgiven = '1', on_page = NULL")
        async with club.bot.manager.database.write() as tx:
            change = update(matches)
            await (tx.run(Prepared(change), values) if is_prepared else tx.execute(change, values))
        texts = (f"CAST({name} AS text)" for name in values)
        stored += club.sql(f"SELECT {', '.join(texts)} FROM matches")
    assert stored[0] == stored[1]
    assert stored[1][:3] == ("null", None, "[true, false]")


async def test_a_list_may_have_any_length(club):
    async with club.bot.manager.database.write() as tx:
        for number in range(5):
            await tx.run(BEAT, {"platform": str(number), "at": number})
        for size in (2, 0, 1, 5, 2):
            rows = await tx.run(OF_PLATFORMS, {"names": list(map(str, range(size)))})
            assert [row.at for row in rows] == list(range(size))


async def test_an_error_is_sqlalchemys_and_shows_no_value(club):
    with pytest.raises(IntegrityError) as raised:
        async with club.bot.manager.database.write() as tx:
            await tx.run(BEAT, {"platform": "discord", "at": 123456})
    assert "123456" not in str(raised.value)


async def test_an_insert_that_leaves_a_default_to_python_is_refused(club):
    with pytest.raises(ValueError, match="default"):
        async with club.bot.manager.database.write() as tx:
            await tx.run(Prepared(insert(boards)), {"match_id": 1})
