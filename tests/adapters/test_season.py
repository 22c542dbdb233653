"""A club on a Discord server and a Telegram group runs a Swiss and then a league.

The real process serves both stand-ins. The stronger player wins each match that is played.
"""

import asyncio
import json
import re
import signal
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from chatbot.rules.clock import MINUTE
from tests.adapters.events import Member, play_out, rows_of, shows_time, with_button
from tests.features.accounts.test_accounts import require_ratings_equal_their_ledgers
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import Bot
from tests.support.standin import User
from tests.support.telegram_standin import TelegramStandIn

pytestmark = pytest.mark.long

ZONE = ZoneInfo("Europe/Istanbul")
ROUNDS = 4
ON_DISCORD = [
    "Ada",
    "Ben",
    "Cem",
    "Dora",
    "Emil",
    "Fay",
    "Gus",
    "Hana",
    "Ivo",
    "Jill",
    "Kurt",
    "Lale",
]
ON_TELEGRAM = [
    "Mila",
    "Nuri",
    "Olga",
    "Pia",
    "Quinn",
    "Rıza",
    "Sara",
    "Timur",
    "Uma",
    "Vera",
    "Wim",
    "Zoë",
]
TOURNAMENT_ACTS = [
    "start",
    "cancel",
    "add",
    "remove",
    "replace",
    "seed",
    "extend",
    "pause",
    "resume",
    "replay",
    "result",
]
MATCHES_AT_ONCE = 4


@dataclass
class Club:
    bot: Bot
    discord: DiscordStandIn
    telegram: TelegramStandIn

    def __post_init__(self):
        self.on_discord = [
            Member(User(6_000_000_000 + at, name), self.discord)
            for at, name in enumerate(ON_DISCORD)
        ]
        self.on_telegram = [
            Member(User(7_100_000_000 + at, name, f"player_{at}"), self.telegram)
            for at, name in enumerate(ON_TELEGRAM)
        ]
        by_strength = zip(reversed(self.on_discord), self.on_telegram, strict=True)
        self.members = {each.name: each for pair in by_strength for each in pair}
        self.director, self.group_moderator = self.on_discord[0], self.on_telegram[0]
        self.chats = self.discord, self.telegram
        self._tables = asyncio.Semaphore(MATCHES_AT_ONCE)

    def ranked(self, names):
        """These members, the strongest first."""
        return [member for name, member in self.members.items() if name in names]

    async def told(self, words):
        """Wait for a message with these words in both chats, and return the two."""
        return [await chat.shown(words) for chat in self.chats]

    async def export(self, command):
        answer = await self.discord.command(self.director.user, command, action="export")
        return rows_of(answer)

    async def open_pairings(self, command):
        """Each as its stronger and its weaker player."""
        rows = [row for row in await self.export(command) if not row["how"]]
        return [self.ranked([row["player"], row["opponent"]]) for row in rows]

    async def all_delivered(self):
        await self.bot.until("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM notices)")

    async def offer_between(self, one, other):
        """The number of the ready check or offer that these two have open."""
        theirs = """SELECT match_id FROM seats JOIN accounts USING (player_id)
            JOIN matches ON matches.id = match_id WHERE status = 'offered' AND external_id = '{}'"""
        both = " INTERSECT ".join(theirs.format(each.user.id) for each in (one, other))
        [(match,)] = await self.bot.until(both)
        return match

    async def play_pairing(self, winner, loser):
        async with self._tables:
            match = await self.offer_between(winner, loser)
            for player in (winner, loser):
                await player.accepts("Ready", match)
            await play_out(self.bot, match, winner, loser)

    async def play_pairings(self, pairings):
        await asyncio.gather(*(self.play_pairing(*each) for each in pairings))

    async def play_fixture(self, winner, loser):
        async with self._tables:
            await winner.chat.command(winner.user, "league", action="play", options=loser.name)
            match = await self.offer_between(winner, loser)
            await loser.accepts("Accept", match)
            await play_out(self.bot, match, winner, loser)

    async def restart_with_the_start_in(self, seconds):
        """Move the tournament's stored start, and its wake-up, while the process is stopped."""
        await self.all_delivered()
        await self.bot.stop()
        sql, now = self.bot.sql, time.time()
        [(stored,)] = sql("SELECT CAST(schedule AS text) FROM tournaments")
        local = datetime.fromtimestamp(now + seconds, ZONE).replace(tzinfo=None).isoformat()
        moved = json.loads(stored) | {"local": local, "not_before": 0}
        sql("UPDATE tournaments SET schedule = ?", json.dumps(moved))
        sql("UPDATE wakeups SET at = ?", now)
        sql("UPDATE heartbeats SET at = ?", now)
        await self.bot.start(*self.chats)


@pytest.mark.waits
async def test_a_club_on_two_platforms_runs_a_swiss_and_a_league(discord, telegram, bot):
    club = Club(bot, discord, telegram)
    latecomer = club.on_telegram[-1]
    await join_the_chats(club)

    await schedule_a_swiss(club)
    await check_in_and_start(club, absent=latecomer)
    await refuse_members(club, "tournament", TOURNAMENT_ACTS)
    corrected = await play_round_1_with_a_latecomer_and_a_correction(club, latecomer)
    dropout = await play_round_2_with_a_dropout_and_a_crash(club)
    await play_on_with_two_results_from_over_the_board(club)
    await check_the_swiss(club, latecomer, corrected, dropout)

    upper, lower = await start_a_league(club)
    await refuse_members(club, "league", ["result", "end", "next"])
    await play_the_fixtures(club)
    await open_the_next_season(club, upper, lower)

    require_ratings_equal_their_ledgers(bot)
    await move_the_club_to_an_empty_group(club)


async def join_the_chats(club):
    for moderator in (club.director, club.group_moderator):
        moderator.chat.moderators.add(moderator.user.id)
        moderator.chat.hurry()
    await club.bot.start(*club.chats)
    offer = await club.director.asks("/admin club ", "admin", action="club")
    await club.telegram.say(club.group_moderator.user, re.search(r"/admin club \S+", offer.text)[0])
    await club.director.presses("Confirm", "asks for it to join")
    await club.told("ratings, seasons, events and open challenges")
    await club.director.asks("Istanbul", "admin", action="timezone", options=ZONE.key)


async def schedule_a_swiss(club):
    start = (datetime.now(ZONE) + timedelta(3)).replace(hour=19, minute=0, second=0, microsecond=0)
    plan = {"format": "swiss", "rounds": ROUNDS, "start": f"{start:%A} 19:00", "name": "Spring Cup"}
    await club.discord.command(club.director.user, "tournament", action="create", **plan)
    for member in club.members.values():
        await member.presses("Join")
    for card in await club.told("Signed up (24)"):
        assert shows_time(card, start.timestamp())


async def check_in_and_start(club, absent):
    await club.restart_with_the_start_in(20 * MINUTE)
    reminders = await club.told("Check in before then")
    for reminder, members in zip(reminders, (club.on_discord, club.on_telegram), strict=True):
        assert reminder.pings == {each.user.id for each in members}
        for member in set(members) - {absent}:
            await member.chat.press(member.user, reminder, "Check in")
    await club.bot.until("SELECT 1 WHERE 23 = (SELECT count(*) FROM entrants WHERE is_checked_in)")
    await club.restart_with_the_start_in(0)
    await club.told(f"not checking in: {absent.name}.")
    await club.told(f"Round 1 of {ROUNDS}")


async def refuse_members(club, command, acts):
    """Each act is tried by another member, since a group is not sent the same refusal twice."""

    def stored():
        tables = club.bot.sql.dump()
        return [tables[name] for name in ("tournaments", "entrants", "pairings", "event_log")]

    before = stored()
    for members in (club.on_discord, club.on_telegram):
        for act, member in zip(acts, members[1 : len(acts) + 1], strict=True):
            named = {"options": "Ben Cem"} if act in ("replace", "replay", "result") else {}
            named = {"options": "Ben"} if act in ("add", "remove", "seed") else named
            named = {"options": "1h"} if act == "extend" else named
            await member.asks("creator or a moderator", command, action=act, **named)
    assert stored() == before


async def play_round_1_with_a_latecomer_and_a_correction(club, latecomer):
    """Return the winner and the loser of the pairing that is corrected, as they end up."""
    await club.telegram.write(club.group_moderator.user, "/tournament add", latecomer.user)
    await club.told(f"Added: {latecomer.name}.")
    (winner, loser), *others = await club.open_pairings("tournament")
    await club.play_pairing(winner, loser)
    named = f"{loser.name} beat {winner.name}"
    await club.discord.command(club.director.user, "tournament", action="result", options=named)
    await club.told(f"Result corrected: {named}")
    await club.play_pairings(others)
    await club.told(f"Round 2 of {ROUNDS}")
    return loser, winner


async def play_round_2_with_a_dropout_and_a_crash(club):
    """Return the dropout. The process is killed with a match running and ready checks open."""
    pairings = await club.open_pairings("tournament")
    moderators = {club.director, club.group_moderator}
    left = next(pair for pair in pairings if pair[1] not in moderators)
    (winner, loser), *others = [pair for pair in pairings if pair != left]
    dropout = left[1]
    await dropout.asks("Leave Spring Cup #1?", "tournament", action="leave")
    await dropout.presses("Yes, leave")
    await dropout.chat.shown(f"{dropout.name} has left")
    await club.play_pairings(others[:5])

    match = await club.offer_between(winner, loser)
    for player in (winner, loser):
        await player.accepts("Ready", match)
    await winner.board(match, 1)
    await club.bot.stop(signal.SIGKILL)
    await club.bot.start(*club.chats)

    await play_out(club.bot, match, winner, loser)
    await club.play_pairings(others[5:])
    return dropout


async def play_on_with_two_results_from_over_the_board(club):
    """Each platform's result is for its first pairing of two members who are no moderators."""
    reports = {club.discord: report_as_a_moderator, club.telegram: report_as_a_player}
    for number in range(3, ROUNDS + 1):
        await club.told(f"Round {number} of {ROUNDS}")
        online = []
        for winner, loser in await club.open_pairings("tournament"):
            is_plain = winner.chat is loser.chat and club.group_moderator not in (winner, loser)
            if is_plain and (report := reports.pop(winner.chat, None)):
                await report(club, winner, loser)
            else:
                online.append((winner, loser))
        await club.play_pairings(online)
    assert not reports


async def report_as_a_moderator(club, winner, loser):
    result = await club.director.asks("Recorded.", "result", winner=winner.user, loser=loser.user)
    assert "It decides their pairing in Spring Cup #1." in result.text


async def report_as_a_player(club, winner, loser):
    await club.telegram.write(winner.user, "/result", winner.user, loser.user)
    report = await loser.finds("Confirm", f"{winner.name} beat {loser.name}")
    await club.telegram.press(winner.user, report, "Confirm")
    assert [winner, loser] in await club.open_pairings("tournament")
    await club.telegram.press(loser.user, report, "Confirm")
    await club.telegram.until(lambda: "Recorded." in report.text)


async def check_the_swiss(club, latecomer, corrected, dropout):
    announcements = await club.told("wins the tournament")
    rows = await club.export("tournament")
    await club.telegram.say(club.on_telegram[1].user, "/tournament export")
    in_group = await club.telegram.until(lambda: club.telegram.newest(lambda m: m.file))
    assert rows_of(in_group) == rows

    def players(row):
        return [name for name in (row["player"], row["opponent"]) if name]

    wins, everybody = Counter(), set(club.members)
    for number in range(1, ROUNDS + 1):
        in_round = [row for row in rows if row["round"] == str(number)]
        missing = {latecomer.name} if number == 1 else {dropout.name} if number > 2 else set()
        assert sorted(name for row in in_round for name in players(row)) == sorted(
            everybody - missing
        )
        gaps = [abs(wins[r["player"]] - wins[r["opponent"]]) for r in in_round if r["opponent"]]
        assert (max(gaps) <= 1, sum(gaps) < number) == (True, True), "like scores meet"
        wins.update(row["winner"] for row in in_round)
    assert len({frozenset(players(row)) for row in rows}) == len(rows), "no rematch or second bye"
    assert all(row["winner"] == row["player"] for row in rows if not row["opponent"])
    hows = Counter(row["how"] for row in rows)
    assert hows == {"played": 41, "bye": 3, "board": 2, "director": 1, "left": 1}
    for row in rows:
        winner, *_loser = corrected if row["how"] == "director" else club.ranked(players(row))
        assert row["winner"] == winner.name
    played = [club.ranked(players(row)) for row in rows if row["how"] == "played"]
    assert {(one.chat, other.chat) for one, other in played} == {
        (one, other) for one in club.chats for other in club.chats
    }
    for announcement in announcements:
        champion = re.search(r"(\w+) wins the tournament", announcement.text)[1]
        assert (wins[champion], bool(announcement.picture)) == (max(wins.values()), True)


async def divisions_of(club):
    """The names in each division, the strongest first."""
    rows = await club.export("league")
    return [
        [each.name for each in club.ranked(names)]
        for number in sorted({row["division"] for row in rows})
        for names in [
            {r[s] for r in rows if r["division"] == number for s in ("player", "opponent")}
        ]
    ]


async def start_a_league(club):
    await club.telegram.say(
        club.group_moderator.user, "/league create divisions 2 deadline 4 weeks"
    )
    for member in club.members.values():
        await member.presses("Join", "League")
    for chat in club.chats:
        await with_button(chat, "Start", "Signed up (24)")
    await club.group_moderator.presses("Start")
    await club.told("play your fixtures before")
    upper, lower = await divisions_of(club)
    assert (len(upper), len(lower)) == (12, 12)
    return upper, lower


async def play_the_fixtures(club):
    """Two rounds are played online. The two moderators take turns to record the other results."""
    fixtures = await club.open_pairings("league")
    assert len(fixtures) == 2 * 66
    for online in (fixtures[:12], fixtures[12:24]):
        await asyncio.gather(*(club.play_fixture(*each) for each in online))

    async def record(moderator, results):
        for winner, loser in results:
            await moderator.asks(
                f"{winner.name} beat {loser.name}", "result", options=f"{winner.name} {loser.name}"
            )

    await asyncio.gather(
        record(club.director, fixtures[24::2]), record(club.group_moderator, fixtures[25::2])
    )
    hows = Counter(row["how"] for row in await club.export("league"))
    assert hows == {"played": 24, "board": 108}


async def open_the_next_season(club, upper, lower):
    for table in await club.told(f"{upper[0]} wins the league"):
        assert re.findall(r"(\w+) \S+ ▼", table.text) == upper[-2:]
    for table in await club.told(f"{lower[0]} wins the division"):
        assert re.findall(r"(\w+) \S+ ▲", table.text) == lower[:2]
    await club.director.presses("Next season")
    await club.director.presses("Start", "season 2")
    for chat in club.chats:
        await with_button(chat, "Play a fixture", "season 2")
    assert list(map(set, await divisions_of(club))) == [
        {*upper[:-2], *lower[:2]},
        {*upper[-2:], *lower[2:]},
    ]


async def leaderboard(chat, user, room):
    """The lines of all its pages. Each page also has the reader's own."""
    page = await chat.after(chat.command(user, "leaderboard", chat=room), "Leaderboard:", room)
    lines = set()
    while True:
        lines.update(re.findall(r"(?m)^\d+\. .*", text := page.text))
        if not (forward := [label for label in page.buttons if "›" in label]):
            return lines
        await chat.press(user, page, *forward)
        await chat.until(lambda text=text: page.text != text)


async def move_the_club_to_an_empty_group(club):
    telegram, moderator, empty = club.telegram, club.group_moderator.user, -1002
    standings = await leaderboard(club.discord, club.director.user, club.discord.group)
    assert len(standings) == 24
    assert await leaderboard(telegram, moderator, telegram.group) == standings
    _name, data = (await club.director.asks("Results: 176", "admin", action="export")).file
    await telegram.upload(moderator, data, chat=empty, caption="/admin import")
    await club.group_moderator.presses("Confirm", "This import would add")
    await telegram.shown("Imported:")
    assert await leaderboard(telegram, moderator, empty) == standings
    require_ratings_equal_their_ledgers(club.bot)
