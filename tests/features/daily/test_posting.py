import asyncio
from dataclasses import replace
from datetime import UTC, datetime, time

import pytest

from chatbot.analysis.levels import Engine
from chatbot.delivery.outlet import ChatGone, FilesRefused
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, EngineFailure
from chatbot.features.daily import times
from chatbot.features.daily.supplier import RETRY_AFTER, Supplier
from chatbot.identity import Address, Place
from chatbot.match.delivered import chat_moved
from chatbot.refusal import Refusal
from chatbot.rules.clock import DAY, HOUR
from tests.features.tournaments.events import in_telegram_group, share_a_club
from tests.support.club import GROUP, PLATFORM, WORKER
from tests.support.engines import Meddling
from tests.support.puzzles import error, problem_in, solves

THREAD = Place(Address(PLATFORM, "thread"), "server", topic="7", parent="group")
FIRST_DAY = 25 * HOUR


def posts(club, chat="group"):
    """The titles of the posts, without their common beginning."""
    texts = (message.text for message in club.messages if message.chat == chat)
    titles = (text.splitlines()[0].split(" · ")[0] for text in texts)
    return [title.removeprefix("Daily puzzle ") for title in titles if "Daily puzzle" in title]


async def test_one_is_posted_at_once_and_then_each_day_after_the_last_ones_solution(club, mod):
    status = await mod.says("/daily on")
    assert "is on: Backgammon" in status.text
    assert "The next one: Sat 16 Jan, 09:00 (UTC)" in status.text
    first = club.last
    assert "XGID" not in first.text
    assert not first.picture.arrows
    await club.wait(FIRST_DAY - 1)
    assert posts(club) == ["1"]
    await club.wait(1 + DAY)
    assert posts(club) == ["1", "1: the solution", "2", "2: the solution", "3"]
    assert club.last.picture != first.picture


async def test_a_moderator_chooses_the_game_and_the_time_in_the_clubs_zone(club, mod):
    await mod.says("/admin timezone Istanbul")
    assert "Sat 16 Jan, 19:30 (Istanbul)" in (await mod.says("/daily on 19:30 tavla")).text
    assert "Tavla" in club.last.text
    assert "Tavla.\nThe next one: Sat 16 Jan, 19:30" in (await mod.says("/daily on")).text
    await mod.says("/daily on nack")
    await mod.says("/admin timezone UTC")
    await club.wait(DAY + 8.5 * HOUR)
    assert "Nackgammon" in club.last.text
    assert "The solution: Sun 17 Jan, 19:30 (UTC)" in club.last.text


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("tavla at 7 PM", time(19)),
        ("9 tavla", time(9)),
        ("tavla saat 19.30'da", time(19, 30)),
        ("tavla в 00:00", time(0)),
        ("12:15am tavla", time(0, 15)),
        ("tavla", None),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, read):
    assert times.take_time(typed) == (read, "tavla")


def test_the_time_of_day_holds_when_the_clocks_change():
    posted = datetime(2027, 3, 27, 8, tzinfo=UTC).timestamp()
    assert times.end_of_day(posted, posted, time(9), "Europe/Berlin") == posted + 23 * HOUR


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("on 25:00", "25:00 is not a time of day"),
        ("on 9 10", "9 10 is not a time of day"),
        ("on chess", "do not know the option chess"),
        ("tavla", "Send /daily alone, or one of these"),
        ("off 9:00", "Send /daily alone, or one of these"),
        ("solution", "no solution to show"),
        ("", "is off. A moderator turns it on with /daily on"),
    ],
)
async def test_bad_words_change_nothing_and_get_the_cause(club, mod, words, cause):
    assert cause in (await mod.says(f"/daily {words}")).text
    assert club.sql("SELECT * FROM daily_schedules") == []


async def test_only_a_moderator_turns_it_on_or_off_and_never_in_private(club, mod, ada):
    assert "Only those who can manage" in (await ada.says("/daily on")).text
    assert "for a server or a group" in (await mod.privately.says("/daily on")).text
    await mod.says("/daily вкл")
    assert "Only those who can manage" in (await ada.says("/daily off")).text
    assert (await ada.at(THREAD).says("/daily")).screen == club.last.screen


async def test_turning_it_off_and_on_or_changing_its_time_gives_no_extra_puzzle(club, mod):
    for words in ("on", "off", "on 08:01", "on 09:00 tavla", "on 10:00"):
        await mod.says(f"/daily {words}")
        await club.wait(2 * HOUR)
    assert posts(club) == ["1"]


async def test_once_off_nothing_is_posted_but_the_open_puzzle_runs_its_day(club, mod, ada):
    await mod.says("/daily on")
    assert "takes answers until Sat 16 Jan, 09:00" in (await mod.says("/daily off")).text
    await solves(ada, club.last)
    await club.wait(3 * DAY)
    assert posts(club) == ["1"]
    assert club.sql("SELECT * FROM wakeups") == []
    assert "Solved by 1 of 1: Ada" in (await ada.says("/daily solution")).text
    await mod.says("/daily on")
    assert posts(club) == ["1", "2"]


async def test_it_moves_to_a_thread_or_topic_with_its_open_puzzle(club, mod):
    await mod.says("/daily on")
    await mod.at(THREAD).says("/daily on")
    await club.wait(FIRST_DAY)
    assert (posts(club), posts(club, "thread")) == (["1"], ["1", "1: the solution", "2"])
    assert club.last.topic == "7"


async def test_restarts_and_a_long_outage_post_no_double_and_no_backlog(club, mod):
    await mod.says("/daily on")
    for seconds in (0, HOUR, 9 * DAY - 0.5 * HOUR, 0):
        await club.restart(after=seconds)
        await club.sweep()
    await club.wait(DAY)
    assert posts(club) == ["1", "1: the solution", "2"]
    await club.wait(HOUR)
    assert posts(club)[-1] == "3"


async def test_a_puzzle_that_could_not_be_sent_waits_for_the_platform(club, engines, mod):
    await mod.says("/daily on")
    await club.restart(connected=False)
    await club.wait(FIRST_DAY + 5 * DAY + HOUR)
    await club.restart()
    await club.sweep()
    assert posts(club) == ["1", "2"]


@pytest.mark.long
async def test_a_lost_chat_costs_no_engine_work_and_no_streak(club, engines, mod, ada):
    await mod.says("/daily on")
    await solves(ada, club.last)
    club.outlet.refusing["group"] = ChatGone("Missing Access")
    await club.wait(FIRST_DAY + 2 * DAY + HOUR)
    assert len(engines.asked) == 3
    club.outlet.refusing.clear()
    await club.wait(HOUR)
    assert posts(club) == ["1", "2"]
    await solves(ada, club.last)
    await club.wait(DAY)
    assert "Ada · ✅2 · 🔥2" in (await ada.says("/daily scores")).text


async def test_where_pictures_are_refused_the_board_is_text(club, mod):
    club.outlet.failures["group"] = [FilesRefused()]
    await mod.says("/daily on")
    assert club.last.picture is None
    assert " pips" in club.last.text
    assert len(club.last.buttons) == 3


@pytest.mark.parametrize(
    "trouble",
    [
        EngineFailure("broken"),
        Refusal(Busy.QUEUE),
        None,
        problem_in(error().analysis.match, engine=Engine.HEURISTIC),
    ],
    ids=["failure", "busy", "nothing", "weak"],
)
async def test_trouble_with_the_engine_only_delays_a_puzzle(club, engines, mod, caplog, trouble):
    engines.trouble = [trouble]
    assert "could not make a puzzle just now" in (await mod.says("/daily on")).text
    await club.wait(RETRY_AFTER - 1)
    assert (posts(club), len(engines.asked)) == ([], 1)
    assert "No daily puzzle for community 1 yet" in caplog.text
    engines.trouble = []
    await club.wait(1)
    assert posts(club) == ["1"]


@pytest.mark.long
async def test_the_sweeper_ends_the_day_while_the_engine_hangs(club, mod):
    await mod.says("/daily on")
    club.engines = Engines(pool := Meddling(WORKER), wants_bgsage=False)
    await club.restart()
    pool.open.clear()
    club.sql("UPDATE daily_schedules SET prepared = NULL")
    supplying = asyncio.create_task(club.bot.services.get(Supplier).drain())
    await pool.asked.wait()
    club.now += FIRST_DAY
    await club.bot.sweeper.sweep()
    await club.bot.publisher.drain()
    assert posts(club) == ["1", "1: the solution"]
    pool.open.set()
    await supplying
    await club.bot.drain()
    assert posts(club)[-1] == "2"


async def test_each_community_of_a_club_has_its_own_puzzle_and_scores(club, mod, ada):
    await share_a_club(club)
    await mod.says("/admin timezone Istanbul")
    tim = replace(in_telegram_group(club, "Tim", "555"), moderates=True, language="tr")
    await mod.says("/daily on")
    here = club.last
    assert "is off" in (await replace(tim, language="en").says("/daily")).text
    assert "09:00 (İstanbul)" in (await tim.says("/daily on")).text
    assert club.last.picture.sides != here.picture.sides
    assert "closed" in (await solves(ada, club.last)).text
    await solves(ada, here)
    await club.wait(DAY)
    assert "Ada" in (await ada.says("/daily scores")).text
    assert "Ada" not in (await tim.says("/daily scores")).text


@pytest.mark.parametrize("is_on_in_both", [False, True])
async def test_a_group_that_gets_a_new_id_keeps_its_puzzle_and_scores(
    club, mod, ada, is_on_in_both
):
    old, new = (Place(GROUP.chat._replace(id=name), community=name) for name in ("old", "new"))
    mod, ada = mod.at(old), ada.at(old)
    await mod.says("/daily on")
    await solves(ada, club.last)
    await mod.at(new).says("/daily on" if is_on_in_both else "/daily off")
    await chat_moved(club.bot.manager, old.chat, new.chat)
    await solves(ada.at(new), await ada.at(new).says("/daily"))
    await club.wait(FIRST_DAY)
    days = 1 + is_on_in_both
    assert posts(club, "new")[-2:] == [f"{days}: the solution", str(days + 1)]
    assert f"Ada · ✅{days} · 🔥{days}" in (await ada.at(new).says("/daily scores")).text
    assert len(club.sql("SELECT * FROM wakeups")) == 1


async def test_a_failure_is_not_remembered_for_a_community_that_has_turned_it_off(
    club, engines, mod, caplog
):
    engines.trouble = [EngineFailure("broken")]
    await mod.says("/daily on")
    await mod.says("/daily off")
    supplier = club.bot.services.get(Supplier)
    assert list(supplier._retry_at) == [1]
    await club.wait(RETRY_AFTER)
    assert supplier._retry_at == {}


async def test_an_unreadable_schedule_holds_up_no_other_communitys_puzzle(club, engines, mod):
    other = Place(GROUP.chat._replace(id="other"), community="other server")
    engines.trouble = [None, None]
    for place in (GROUP, other):
        await mod.at(place).says("/daily on")
    club.sql("UPDATE daily_schedules SET variant = 'chess' WHERE community_id = 1")
    club.now += RETRY_AFTER
    engines.trouble, supplier = [], club.bot.services.get(Supplier)
    with pytest.raises(KeyError):
        await supplier.drain()
    await club.bot.drain()
    assert (posts(club), posts(club, "other")) == ([], ["1"])
