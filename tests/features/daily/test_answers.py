from dataclasses import replace

import pytest

from chatbot.adapters.telegram.markup import toast_of
from chatbot.features.daily.store import days
from chatbot.features.daily.store.days import POSITIONS_KEPT_FOR
from chatbot.formats.xgid import write_xgid
from chatbot.messages.language import LANGUAGES
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import VARIANTS
from tests.features.accounts.test_accounts import link_code
from tests.features.tournaments.events import in_telegram_group, members
from tests.support.club import GROUP
from tests.support.puzzles import choose, error, misses, solves


@pytest.fixture(autouse=True)
async def _turned_on(club, mod):
    await mod.says("/daily on 08:00")


async def a_day(club, solved_by=(), missed_by=()):
    for place, group in enumerate((solved_by, missed_by)):
        for member in group:
            club.now += 1
            await choose(member, club.last, place)
    await club.wait(DAY - len(solved_by) - len(missed_by))


async def open_problem(club):
    async with club.bot.manager.database.read() as tx:
        return (await days.current(tx, 1)).problem()


async def tables(member):
    _title, month, ever, _legend = (await member.says("/daily scores")).text.split("\n\n")
    return month.splitlines()[1:], ever.splitlines()[1:]


async def test_a_member_has_one_answer(club, ada, ben):
    post = club.last
    right, wrong, _worse = post.buttons
    assert (await solves(ada, post)).text == f"✅ {right} is right. Keep it to yourself!"
    assert (await misses(ben, post)).text == f"❌ {wrong} is not the best."
    await club.restart()
    again = await solves(ben, post)
    assert again.text == f"You have already answered.\n❌ {wrong} is not the best."
    assert "closed" in (await ada.sends("guess:0:0:1 9")).text
    assert "closed" in (await solves(ada.privately, post)).text
    await club.wait(DAY)
    solution = club.messages[-2]
    assert f"Best is {right}.\nWhy not {wrong}? " in solution.text
    assert solution.text.endswith("Solved by 1 of 2: Ada")
    assert solution.picture.arrows
    assert not solution.pings
    assert "That puzzle is closed" in (await solves(club.member("Cem"), post)).text


async def test_nothing_shows_an_answer_or_the_solution_before_the_day_ends(club, ada, ben):
    await a_day(club, [ada])
    commands = "/daily", "/daily scores", "/daily solution"
    before, posted = [await ada.says(each) for each in commands], len(club.messages)
    await solves(ada, club.last)
    await solves(ben, club.last)
    await club.wait(DAY - HOUR)
    assert [await ada.says(each) for each in commands] == before
    assert (len(club.messages), club.last.edits) == (posted, 0)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_in_a_telegram_group_every_reply_to_an_answer_is_a_toast(club, language):
    tim = replace(in_telegram_group(club, "Tim", "555"), moderates=True, language=language)
    await tim.says("/daily on tavla")
    data = list(club.last.buttons.values())
    uma = replace(in_telegram_group(club, "Uma", "556"), language=language)
    for member, pressed in ((tim, data[0]), (tim, data[1]), (uma, data[1]), (uma, "guess:0:0:7 0")):
        assert toast_of(await club.bot.router.press(member.origin(), pressed))


async def test_the_scores_count_solved_puzzles_and_streaks_and_touch_no_rating(club, ada, ben, cem):
    assert "No scores yet" in (await ada.says("/daily scores")).text
    await a_day(club, [ada, ben, cem])
    await a_day(club, [ada, cem], [ben])
    await a_day(club, [ada, ben])
    expected = ["1. Ada · ✅3 · 🔥3", "2. Cem · ✅2", "2. Ben · ✅2 · 🔥1"]
    assert await tables(ada) == (expected, expected)
    assert club.sql("SELECT * FROM ratings") == club.sql("SELECT * FROM ledger") == []


async def test_a_month_starts_afresh_and_pruning_keeps_the_scores(club, ada, ben):
    await a_day(club, [ada], [ben])
    await club.restart(after=POSITIONS_KEPT_FOR + DAY)
    await club.sweep()
    assert club.sql("SELECT number FROM daily_puzzles WHERE data IS NULL") == [(1,)]
    assert len(club.sql("SELECT * FROM daily_answers")) == 1
    assert await tables(ada) == (["Nobody yet."], ["1. Ada · ✅1"])
    await a_day(club, [ben])
    assert await tables(ada) == (["1. Ben · ✅1 · 🔥1"], ["1. Ada · ✅1", "1. Ben · ✅1 · 🔥1"])


async def test_a_crowd_is_cut_short_but_the_reader_sees_their_own_line(club, ada):
    crowd = members(club, 12)
    await a_day(club, [*crowd, ada])
    assert club.messages[-2].text.endswith("P07, P08 and others")
    await a_day(club, crowd)
    _month, ever = await tables(ada)
    assert (len(ever), ever[-1]) == (11, "13. Ada · ✅1")


async def test_the_buttons_need_no_notation_whatever_the_readers_setting(club, ada):
    await ada.says("/settings buttons notation")
    for post in (club.last, await ada.says("/daily")):
        assert all("→" in label and "/" not in label for label in post.buttons)


async def test_an_open_puzzle_is_not_analysed_anywhere_until_it_closes(club, ada):
    analysis = (await open_problem(club)).analysis
    match, after = analysis.match, analysis.best.choice.after
    asked = [
        f"/analyse {write_xgid(each)}"
        for each in (match, match.changed(roll=None), match.changed(position=after.flipped()))
    ]
    for words in asked:
        assert "daily puzzle that is still open" in (await ada.privately.says(words)).text
    assert "Best with" in (await ada.says(f"/analyse {write_xgid(error().analysis.match)}")).text
    await club.wait(DAY)
    assert "Best with" in (await ada.says(asked[0])).text


async def test_a_player_whose_rated_match_has_the_position_is_told_nothing(club, ada, ben, cem):
    post, problem = club.last, await open_problem(club)
    await club.start_match(ada, ben, "7d")
    await club.arrange(problem.analysis.match.game.position)
    assert "your rated match #1" in (await solves(ada, post)).text
    assert "is right" in (await solves(cem, post)).text
    await club.wait(DAY)
    assert "your rated match #1" in (await ada.says("/daily solution")).text
    assert "Solved by 1 of 1" in (await cem.says("/daily solution")).text


@pytest.mark.parametrize("game", VARIANTS)
async def test_each_game_has_a_daily_puzzle_and_a_solution(club, mod, ada, game):
    await mod.says(f"/daily on {game}")
    await club.wait(DAY)
    assert (await open_problem(club)).analysis.match.rules.variant.name == game
    await a_day(club, [ada])
    assert club.messages[-2].text.endswith("Solved by 1 of 1: Ada")


async def test_a_barred_member_cannot_answer(club, mod, ada):
    post = club.last
    await mod.says("/admin bar", ada)
    assert "barred" in (await solves(ada, post)).text
    assert club.sql("SELECT * FROM daily_answers") == []


async def test_linking_counts_each_puzzle_once_by_the_earlier_answer(club, ada):
    other = club.on_telegram("Ada", "555")
    twin = other.at(GROUP)
    await a_day(club, [ada, twin])
    for first, second in ((ada, twin), (twin, ada)):
        await misses(first, club.last)
        await a_day(club, [second])
    await a_day(club, [twin])
    await misses(twin, post := club.last)
    await other.links(await link_code(ada))
    assert (await tables(ada))[1] == ["1. Ada · ✅2 · 🔥1"]
    assert "already answered" in (await solves(ada, post)).text


async def test_forgetting_removes_a_members_answers(club, ada, ben):
    await a_day(club, [ada, ben])
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert (await tables(ben))[1] == ["1. Ben · ✅1 · 🔥1"]
    assert (await ben.says("/daily solution")).text.endswith("Solved by 1 of 1: Ben")
