"""Exporting and importing, as a moderator does."""

import csv
import io
import re
from dataclasses import replace

from chatbot.identity import Address, Place, Platform

RATINGS = "name,rating\nAda,1612.5\nZoë,1480\n"
RESULTS = "date,winner,loser,length\n2026-03-02,Ada,Ben,5\n2026-03-14,Zoë,Ada,1\n"
TELEGRAM_GROUP = Place(Address(Platform.TELEGRAM, "-100"), community="-100")
_UNBALANCED = """SELECT id FROM ratings WHERE 1e-6 < abs(
    points - 1500 - (SELECT coalesce(sum(change), 0) FROM ledger WHERE rating_id = ratings.id))"""


def moderator(member):
    return replace(member, moderates=True)


async def preview(member, text):
    return await member.uploads(text if isinstance(text, bytes) else text.encode(), "/admin import")


async def imports(member, text):
    answer = await member.presses(await preview(member, text), "Confirm")
    assert answer.text.startswith("Imported")
    assert member.club.sql(_UNBALANCED) == []
    return answer


async def exported(member, part=""):
    return (await member.says(f"/admin export {part}")).screen.file.data


async def exported_rows(member, part, columns):
    rows = csv.DictReader(io.StringIO((await exported(member, part)).decode("utf-8-sig")))
    return [tuple(row[column] for column in columns.split()) for row in rows]


async def leaders(member, words=""):
    return re.findall(r"^\d+\. .*", (await member.says(f"/leaderboard {words}")).text, re.MULTILINE)


async def share_club(host, joiner):
    code = re.search(r"/admin club (\S+)", (await host.says("/admin club")).text)[1]
    await joiner.says(f"/admin club {code}")
    await host.presses(host.club.seen_by(host)[-1], "Confirm")
