"""What moderators do: settings, exports, imports at their limits, seasons and shared clubs."""

import random
from datetime import date, timedelta

from benchmarks.large.history import FIRST_MEMBER, MEMBERS
from benchmarks.large.stage import after_sql, presses, says, unreported
from chatbot.formats.spreadsheets.refusals import MOST_BYTES, MOST_RATINGS, MOST_RESULTS
from chatbot.messages.times import WEEK
from chatbot.people.store import guests

_HEADER = "record,season,name,rating,date,winner,loser,length,score,note"


def _results(names: list[str], note: str = "") -> list[str]:
    chance, rows = random.Random(1), []
    for _ in range(MOST_RESULTS):
        day, (winner, loser) = (
            date(2020, 1, 1) + timedelta(chance.randrange(2000)),
            chance.sample(names, 2),
        )
        rows.append(f"result,,,,{day},{winner},{loser},7,7-{chance.randrange(7)},{note}")
    return rows


def _members_results() -> bytes:
    names = [f"Member{number}" for number in range(FIRST_MEMBER, MEMBERS)]
    return "\n".join([_HEADER, *_results(names)]).encode()


def _largest_file() -> bytes:
    names, chance = [f"Visitor {number}" for number in range(guests.MOST)], random.Random(1)
    ratings = [
        f"rating,{season + 1},{name},{chance.uniform(1200, 1800)}"
        for season in range(MOST_RATINGS // len(names))
        for name in names
    ]
    note = "a remark " * (MOST_BYTES * 3 // 4 // MOST_RESULTS // 9)
    return "\n".join([_HEADER, *ratings, *_results(names, note)]).encode()


_SETTINGS = [
    says("Mod", "/admin"),
    says("Mod", "/admin defaults 5"),
    says("Mod", "/admin timezone Istanbul"),
    says("Mod", "/admin allow"),
    says("Mod", "/admin disallow", is_refused=True),
    says("Mod", "/admin anywhere"),
    says("Mod", "/admin digest on"),
    after_sql(
        "The weekly digest",
        f"UPDATE digests SET until = until - {WEEK}",
        "UPDATE wakeups SET at = :now WHERE kind = 'digest'",
    ),
    says("Mod", "/admin void 108"),
    says("Mod", "/admin abort 3"),
    says("Mod", "/admin bar", "a player in every event", to="Member4"),
    says("Mod", "/admin unbar", to="Member4"),
    says("Mod", "/result claim Guest2001 Member6"),
    presses("Mod", "result:.*claim", "Confirm a claim"),
]
_SPREADSHEETS = [
    says("Mod1", "/admin export"),
    says("Mod2", "/admin export ratings"),
    says("Mod3", "/admin import", "10,000 results", file=_members_results),
    presses("Mod4", "admin:.*confirm", "Confirm an import of 10,000 rated results"),
    says("Mod5/elsewhere", "/admin import", "at every limit", file=_largest_file),
    presses("Mod6/elsewhere", "admin:.*confirm", "Confirm an import at every limit"),
]
_SEASON = [says("Mod", "/admin season"), presses("Mod", "admin:.*season", "A season's end")]
_SHARING = [
    says("Mod", "/admin club"),
    says("Mod/telegram group", "/admin club {club}", "asks to join"),
    presses("Mod", "admin:.*club confirm", "A group joins the club"),
    says("Mod/telegram group", "/admin club here"),
    after_sql(
        "",
        """UPDATE entrants SET chat_id = (SELECT id FROM chats WHERE external_id = '-100')
        WHERE tournament_id = {winter} AND player_id > 300""",
    ),
    unreported(says("Mod/telegram group", "/admin club leave")),
    presses("Mod/telegram group", "admin:.*club leave", "A group leaves, with 200 of a league"),
]
SCENES = _SETTINGS, _SPREADSHEETS, _SEASON, _SHARING
