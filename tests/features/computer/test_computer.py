import asyncio
import pickle
import random

import pytest

from chatbot.analysis.levels import Engine, Level
from chatbot.api import Position, Roll, write_play
from chatbot.engine.engines import Engines
from chatbot.rules.clock import DAY
from chatbot.rules.game import Phase
from chatbot.rules.variants import VARIANTS
from tests.support.club import WORKER
from tests.support.games import FIRST, SECOND


async def play_out(club, member, match=1):
    choose = random.Random(1)
    while not (state := (await club.stored(match)).match).ending:
        if state.game.phase is Phase.PLAY:
            play = choose.choice(list(state.turn.plays.values()))
            assert await member.says(write_play(play.steps)) is None or not await member.says(
                "/done"
            )
        else:
            await member.says("/take" if state.game.doubled else "/roll")


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_whole_match_in_each_game_ends_unrated(club, ada, variant):
    club.dice = None
    await ada.says(f"/computer medium {variant}")
    await play_out(club, ada)
    assert "wins the match" in club.last.text
    assert {"Rematch", "Review"} < set(club.last.buttons)
    assert club.sql("SELECT * FROM ledger") == []
    assert "all" in (await ada.says("/verify")).text


@pytest.mark.parametrize("level", Level)
async def test_each_level_answers_a_play_on_the_same_board(club, ada, level):
    await ada.says(f"/computer {level}")
    offer, board = club.messages
    assert f"Ada plays Sheshbesh ({level}) in match #1." in offer.text
    assert offer.text.splitlines()[1] == "Backgammon · 1-point match"
    await ada.presses(board, "8/5")
    await ada.presses(board, "6/5")
    await ada.presses(board, "Done")
    assert f"Sheshbesh ({level}) rolls 6-5: " in board.text
    assert board.text.endswith("Ada to play 4-2")


async def test_it_opens_when_the_throw_is_its_own(club, ada):
    club.script([(1, 3), (6, 5)])
    await ada.privately.says("/computer hard")
    assert "Sheshbesh (hard) rolls 3-1: 17/20 19/20" in club.board.text


@pytest.mark.parametrize("words", ["hard 5 tavla", "Tavla, HARD, 5 points", "5 unrated tavla hard"])
async def test_its_words_come_in_any_order(club, ada, words):
    await ada.says(f"/computer {words}")
    stored = await club.stored()
    assert (stored.level, stored.terms.rules.length) == (Level.HARD, 5)
    assert stored.terms.rules.variant.name == "tavla"


@pytest.mark.parametrize(
    ("words", "why"),
    [("rated", "unrated"), ("daily", "no clock"), ("easy hard", "choose one"), ("godlike", "know")],
)
async def test_what_it_cannot_play_is_refused(club, ada, words, why):
    assert why in (await ada.says(f"/computer {words}")).text
    assert club.messages == []


async def test_the_card_an_empty_queue_and_rematch_all_lead_to_it(club, ada):
    levels = await ada.presses(await ada.says("/play 3 nack daily"), "Play the computer")
    await ada.presses(levels, "Hard")
    await ada.presses(await ada.says("/stop"), "Yes, give up the match")
    await ada.presses(club.last, "Rematch")
    await ada.says("/find 5 tavla")
    await club.wait(60)
    await ada.presses(club.last, "Play the computer")
    played = [await club.stored(match) for match in (1, 2, 4)]
    assert [(s.level, s.terms.rules.variant.name, s.terms.rules.length) for s in played] == [
        (Level.HARD, "nackgammon", 3),
        (Level.HARD, "nackgammon", 3),
        (Level.HARD, "tavla", 5),
    ]


async def test_it_doubles_takes_and_drops(club, ada):
    await ada.says("/computer hard 7")
    await club.arrange(roll=None)
    await ada.says("/double")
    assert "Sheshbesh (hard) takes." in club.board.text
    await club.arrange(Position.of({5: 5, 6: 10}, {8: 5, 9: 9}), mover=SECOND, roll=None)
    assert "Sheshbesh (hard) doubles to 4." in club.board.text
    assert list(club.board.buttons) == ["Take", "Drop", "Hint", "Resign"]


async def test_it_declines_too_small_a_resignation_and_the_turn_goes_on(club, ada):
    await ada.says("/computer easy 7")
    await club.arrange(Position.of({13: 15}, {1: 4}), roll=Roll(2, 1))
    await ada.says("/resign single")
    assert "Sheshbesh (easy) declines the resignation." in club.board.text
    assert (await club.stored()).match.game.actor is FIRST
    await ada.says("13/10")
    await ada.says("/resign gammon")
    assert (await club.stored()).match.score == (0, 2)


async def test_its_turn_resumes_after_a_restart(club, ada, pool):
    await ada.says("/computer")
    pool.open.clear()
    pool.asked.clear()
    await club.bot.router.typed(ada.origin(), "8/5 6/5")
    await pool.asked.wait()
    await club.bot.publisher.drain()
    assert club.board.text.endswith("to play 6-5 💭")
    assert club.board.buttons == {}
    club.engines = Engines(WORKER)
    await club.restart(after=DAY)
    assert club.board.text.endswith("Ada to play 4-2")


async def test_a_match_given_up_while_it_thinks_stays_given_up(club, ada, pool):
    await ada.says("/computer")
    pool.open.clear()
    pool.asked.clear()
    await club.bot.router.typed(ada.origin(), "8/5 6/5")
    await pool.asked.wait()
    await club.bot.router.press(ada.origin(), "concede:1:0:0 confirmed")
    pool.open.set()
    await club.bot.drain()
    assert "Ada gave up" in club.last.text
    assert (await club.stored()).match.game.turns == 1


async def test_if_an_engine_fails_the_next_level_down_plays(club, ada, pool, caplog):
    pool.broken = {Engine.LOOKAHEAD}
    await ada.says("/computer hard")
    await ada.says("8/5 6/5")
    assert club.board.text.endswith("Ada to play 4-2")
    assert "The engine lookahead failed (broken). Asking heuristic." in caplog.text


async def test_if_every_engine_fails_it_tries_again(club, ada, pool, caplog, monkeypatch):
    monkeypatch.setattr("chatbot.features.computer.opponent._RETRY_AFTER", 0.01)
    await ada.says("/computer")
    pool.broken = set(Engine)
    await club.bot.router.typed(ada.origin(), "8/5 6/5")
    while "cannot move in match 1" not in caplog.text:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    pool.broken = set()
    await club.bot.drain()
    assert club.board.text.endswith("Ada to play 4-2")


async def test_no_engine_is_ever_sent_the_dices_seed(club, ada, pool):
    await ada.says("/computer")
    await ada.says("8/5 6/5")
    sent = pickle.dumps(pool.jobs)
    assert b"Match" in sent
    assert (await club.stored()).seed not in sent


async def test_there_is_no_clock_but_a_match_expires_when_long_idle(club, ada):
    await ada.says("/computer")
    await club.wait(6 * DAY)
    await ada.says("8/5 6/5")
    await club.wait(6 * DAY)
    assert club.last is club.board
    await club.wait(DAY)
    assert "expired" in club.last.text


async def test_its_matches_stand_apart_on_a_profile(club, ada):
    await ada.says("/computer easy")
    await club.arrange(Position.of({1: 1, 2: 1}, {6: 5}), roll=Roll(2, 1))
    await ada.says("2/off 1/off")
    profile = (await ada.says("/profile")).text
    assert "Against the computer: Easy 1–0" in profile
    assert "Matches" not in profile


async def test_a_second_tap_on_rematch_starts_nothing(club, ada):
    await ada.says("/computer")
    await ada.presses(await ada.says("/stop"), "Yes, give up the match")
    assert "already begun" in (await ada.presses(club.last, "Rematch", times=2)).text


@pytest.mark.long
@pytest.mark.parametrize("variant", ["backgammon", "narde"])
async def test_without_bgsage_a_match_against_master_and_its_review_finish(
    club, ada, pool, variant, caplog
):
    pool.broken, club.dice = {Engine.BGSAGE}, None
    club.engines = Engines(pool)
    await club.restart()
    await ada.says(f"/computer master {variant}")
    assert (await club.stored()).engine is Engine.DEEP_NETWORK
    await play_out(club, ada)
    review = await ada.presses(club.last, "Review")
    assert "Judged by: a neural network, looking ahead" in review.text
    assert "PR" in review.text
