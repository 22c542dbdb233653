import asyncio
import re
from dataclasses import replace

import pytest

from chatbot.adapters.telegram.markup import html_of
from chatbot.delivery.budget import Budget
from chatbot.delivery.outlet import Transient
from chatbot.delivery.results import MOST_MERGED
from chatbot.match import delivered, pages, progress
from chatbot.match.store import notices
from chatbot.messages.screen import Layout
from chatbot.messages.text import Bold, plain
from chatbot.rules.seats import Seat
from tests.support.club import GROUP, Member
from tests.support.process import eventually
from tests.support.telegram_standin import displayed


class GroupBudget(Budget):
    """A limit by the minute that is never reached."""

    is_spare = True

    def __init__(self):
        super().__init__(per_minute=100_000)

    def has_spare(self, now):
        return self.is_spare


@pytest.fixture(autouse=True)
def _telegram_group(club):
    club.outlet.room, club.outlet.new_budget = Layout(5, 20, has_few_edits=True), GroupBudget
    club.dice = None
    yield
    # Discord, whose messages are shorter, has no limit by the minute and so gets no merged results.
    for screen in [each for each in club.outlet.screens if "/review #" in plain(each.text)]:
        displayed(html_of(screen), 4096)
        club.outlet.screens.remove(screen)


async def begin(club, count, *, name="Player", places=(GROUP,), languages=(None,)):
    """Return the second player of each match."""
    losers = []
    for number in range(count):
        first, second = (
            Member(
                club,
                club.member(f"{name}{number}{seat}").person,
                places[number % len(places)],
                languages[number % len(languages)],
            )
            for seat in "ab"
        )
        await first.says("/challenge", second)
        await second.sends(f"accept:{number + 1}:0:")
        losers.append(second)
    return losers


async def end_unheard(club, matches):
    """End the matches while nothing can be delivered."""
    await club.restart(connected=False)
    await club.count_as_played()
    for match in matches:
        async with club.bot.manager.change() as change:
            await progress.give_up(change, await change.lock(match), Seat.SECOND)


async def pile_up(club, count, **options):
    losers = await begin(club, count, **options)
    await end_unheard(club, range(1, count + 1))
    return losers


def numbers_in(text):
    return [int(number) for number in re.findall(r"^#(\d+) ", text, re.MULTILINE)]


def results(club):
    return [numbers_in(each.text) for each in club.messages if "Dice seed" in each.text]


async def test_four_results_go_in_one_message_with_all_that_each_says_alone(club):
    await pile_up(club, 4)
    await club.restart()
    assert results(club) == [[1, 2, 3, 4]]
    *entries, commands = club.last.text.split("\n\n")
    for number, entry in enumerate(entries):
        outcome, won, lost, seed = entry.split("\n")
        winner, loser = f"Player{number}a", f"Player{number}b"
        assert outcome == f"#{number + 1} · {winner} wins the match: {loser} gave up."
        assert re.fullmatch(rf"{winner} 1500 → 15\d\d \(\+.*\)", won)
        assert re.fullmatch(rf"{loser} 1500 → 14\d\d \(-.*\)", lost)
        assert seed == f"Dice seed: {(await club.stored(number + 1)).seed.hex()}"
    assert "/review #4" in commands
    assert club.sql("SELECT * FROM notices") == []


async def test_three_results_keep_their_own_messages(club):
    await pile_up(club, 3)
    await club.restart()
    assert results(club) == [[1], [2], [3]]
    assert "Verify dice" in club.last.buttons


async def test_a_chat_without_a_limit_by_the_minute_gets_each_result_alone(club):
    club.outlet.new_budget = lambda: Budget(reply_limit=(2, 5))
    await pile_up(club, 4)
    await club.restart()
    assert results(club) == [[1], [2], [3], [4]]


async def test_a_merged_result_still_leads_to_a_rematch_and_to_its_records(club):
    losers = await pile_up(club, 4)
    await club.restart()
    await losers[2].presses(club.last, "Rematch #3")
    assert "Player2b asks Player2a for a rematch." in club.last.text
    assert (await club.stored(3)).seed.hex() in (await losers[2].says("/verify #3")).text


async def test_a_long_pile_is_split_in_order(club):
    await pile_up(club, MOST_MERGED + 4)
    await club.restart()
    numbers = list(range(1, MOST_MERGED + 5))
    assert results(club) == [numbers[:MOST_MERGED], numbers[MOST_MERGED:]]


@pytest.mark.parametrize("name", ["🎲" * 29, "@" * 29, "<b>&" * 7], ids=["wide", "at", "tags"])
async def test_long_names_stay_text_and_within_a_message(club, name):
    await pile_up(club, MOST_MERGED, name=name)
    await club.restart()
    merged = next(each for each in club.messages if "Dice seed" in each.text)
    assert displayed(html_of(merged.screen), 4096).replace("\N{WORD JOINER}", "") == merged.text
    assert Bold(f"{name}0a") in merged.screen.text
    assert len(results(club)[0]) > 5
    assert [number for each in results(club) for number in each] == [*range(1, MOST_MERGED + 1)]


async def test_each_topic_has_its_own_pile(club):
    await pile_up(club, 7, places=[replace(GROUP, topic=topic) for topic in ("odd", "even")])
    await club.restart()
    assert results(club) == [[1, 3, 5, 7], [2], [4], [6]]
    assert [message.topic for message in club.messages[-4:]] == ["odd", "even", "even", "even"]


async def test_no_result_overtakes_another_kind_of_notice(club):
    await begin(club, 7)
    await end_unheard(club, [1, 2])
    async with club.bot.manager.change() as change:
        stored = await change.lock(7)
        await change.notify(stored, notices.Kind.YOUR_TURN, await change.boards(stored), 60)
    await end_unheard(club, [3, 4, 5, 6])
    await club.restart()
    assert results(club) == [[1, 2], [3, 4, 5, 6]]
    assert "your turn in match #7" in club.messages[-2].text


async def test_merged_results_come_after_the_last_board_of_each(club):
    await pile_up(club, 4)
    club.outlet.screens.clear()
    await club.restart()
    assert [bool(screen.picture) for screen in club.outlet.screens] == [True] * 4 + [False]


@pytest.mark.long
async def test_last_boards_of_matches_on_pages_are_drawn_once_there_is_budget(club, monkeypatch):
    await begin(club, 4)
    await club.restart(connected=False)
    for match in range(1, 5):
        async with club.bot.manager.change() as change:
            stored = await change.lock(match)
            for seat in Seat:
                stored = await pages.set_presence(change, stored, seat, is_on_page=True)
            await progress.give_up(change, stored, Seat.FIRST)
    monkeypatch.setattr(GroupBudget, "is_spare", False)
    await club.restart()
    boards = [message for message in club.messages if message.picture]
    assert results(club) == [[1, 2, 3, 4]]
    assert [bool(board.buttons) for board in boards] == [True] * 4
    GroupBudget.is_spare = True
    await eventually(lambda: not any(board.buttons for board in boards))


async def test_a_crash_before_the_record_posts_the_results_again(club, monkeypatch):
    async def never_recorded(*_arguments):
        await asyncio.Event().wait()

    await pile_up(club, 4)
    with monkeypatch.context() as patch:
        patch.setattr(delivered, "results_posted", never_recorded)
        async with club.bot.serving(GROUP.chat.platform, club.outlet):
            await eventually(lambda: results(club))
    await club.restart()
    await club.restart()
    assert results(club) == [[1, 2, 3, 4]] * 2


async def test_a_failed_post_loses_no_result(club):
    await pile_up(club, 4)
    club.sql("UPDATE boards SET behind_since = NULL")
    club.outlet.failures["group"] = [Transient()]
    await club.restart()
    assert results(club) == [[1, 2, 3, 4]]


async def test_an_expired_or_damaged_result_holds_up_no_other(club, caplog):
    await pile_up(club, 10)
    club.sql("UPDATE notices SET expires_at = 0 WHERE match_id = 3")
    club.sql("UPDATE matches SET snapshot = '{}' WHERE id = 6")
    await club.restart()
    assert results(club) == [[1, 2], [4, 5], [7, 8, 9, 10]]
    assert "of match 6" in caplog.text


async def test_each_result_is_in_the_language_that_it_would_have_alone(club):
    await pile_up(club, 4, languages=("tr", "ru"))
    await club.restart()
    assert re.findall("Zar tohumu|Ключ костей", club.last.text) == ["Zar tohumu", "Ключ костей"] * 2
    assert list(club.last.buttons) == ["Rövanş #1", "Реванш #2", "Rövanş #3", "Реванш #4"]
    assert re.findall(r"/review #\d", club.last.text) == ["/review #3", "/review #4"]
