"""A turn for a player who knows no notation, and the end of a turn without Done."""

import re
from dataclasses import replace

import pytest

from chatbot.api import BAR, Position, Roll, Seat
from chatbot.db import keys
from chatbot.match import turns
from chatbot.match.views.analysis import PHONE_WIDTH
from chatbot.messages.screen import Layout, Style
from chatbot.messages.text import Countdown, SmallPrint
from tests.match.test_clocks import both_have_acted

NOTATION = re.compile(r"\w/\w")
TAVLA_DICE = [(2, 1), (5, 3), (6, 4), (4, 2), (3, 1)]


@pytest.fixture
async def board(club, ada, ben):
    return await club.start_match(ada, ben, "tavla", TAVLA_DICE)


def rows(message):
    return [[button.label for button in row] for row in message.screen.keyboard]


async def test_tavla_has_a_row_for_each_die_and_one_for_both(club, ada, board):
    assert rows(board) == [
        ["13 🎲5", "8 🎲5"],
        ["24 🎲3", "13 🎲3", "8 🎲3", "6 🎲3"],
        ["24 🎲3+5", "13 🎲5+3"],
        ["Resign"],
    ]
    assert (await ada.presses(board, "8 🎲5")).text == "8→3. Still to play: 3."
    assert rows(board)[-1] == ["Undo", "Resign"]
    await ada.presses(board, "6 🎲3")
    await club.wait(3)
    assert "Ada rolls 5-3 (penc-ü se): 17→22, 19→22\n⚫ Ben to play 6-4" in board.text
    assert (board.picture.mover, board.picture.sides.first.checkers[3]) == (Seat.SECOND, 2)


@pytest.mark.parametrize(
    ("variant", "setting", "is_plain"),
    [
        ("backgammon", "default", False),
        ("nack", "default", False),
        ("tavla", "default", True),
        ("narde", "default", True),
        ("backgammon", "plain", True),
        ("tavla", "notation", False),
    ],
)
async def test_the_style_follows_the_game_unless_it_is_set(
    club, ada, ben, variant, setting, is_plain
):
    board = await club.start_match(ada, ben, variant, [(2, 1), (5, 3), (6, 4), (4, 2)])
    await ada.says("/settings buttons plain")
    await ada.says(f"/settings buttons {setting}")
    assert any(map(NOTATION.search, board.buttons)) != is_plain


async def test_a_slip_on_the_last_tap_can_be_undone_for_three_seconds(club, ada, board):
    toast = await ada.presses(board, "13 🎲5+3")
    assert toast.text == "13→5. I will play that in 3 sec, unless you press Undo."
    await club.wait(2)
    assert (await ada.presses(board, "Undo")).text == "Nothing played yet."
    await club.wait(10)
    await ada.presses(board, "24 🎲3+5")
    await club.restart(after=60)
    await club.sweep()
    assert "1→9\n⚫ Ben to play" in board.text


async def test_a_player_who_always_confirms_must_press_done(club, ada, board):
    await ada.says("/settings confirm")
    assert "Press Done" in (await ada.presses(board, "13 🎲5+3")).text
    await club.wait(30)
    await ada.presses(board, "Done")
    assert "Ben to play" in board.text


async def test_a_groups_keyboard_stays_the_same_all_turn(club, ada, ben):
    club.outlet.room = Layout(5, 20, has_few_edits=True)
    await club.restart()
    board = await club.start_match(ada, ben, "tavla", TAVLA_DICE)
    await club.arrange(Position.of({BAR: 1, 13: 5}, {6: 5}))
    buttons = board.buttons
    assert list(buttons)[-2:] == ["Undo", "Resign"]
    assert (await ada.presses(board, "13 🎲5")).text.startswith("bar→22, 13→8. I will play")
    assert "made your move" in (await ada.presses(board, "13 🎲3")).text
    assert board.buttons == buttons


async def test_a_move_completed_in_the_last_second_stands_and_cannot_stall(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(119)
    decision = (await club.stored()).decision
    await ada.sends(f"hop:1:{decision}:13/9 13/11")
    await club.wait(2)
    for data in (
        f"undo:1:{decision}:",
        f"hop:1:{decision}:24/20 24/22",
        f"move:1:{decision}:24/20 24/22",
    ):
        assert "your move stands" in (await ada.sends(data)).text
    await club.wait(1)
    assert "12/14 12/16\n⚫ Ben to play" in club.board.text


async def test_the_wait_does_not_come_out_of_the_reserve(club, ada, ben):
    board = await club.start_match(ada, ben, "tournament")
    await club.wait(20)
    for label in ("8/5", "6/5"):
        await ada.presses(board, label)
    await club.wait(3)
    assert (await club.stored()).timer.reserves == (112, 120)


async def test_a_completed_move_that_we_fail_to_play_costs_no_match(
    club, ada, board, monkeypatch, caplog
):
    await ada.presses(board, "13 🎲5+3")
    with monkeypatch.context() as broken:
        broken.setattr(turns.drafts, "save_decision", None)
        await club.wait(400)
    await club.wait(30)
    assert "Ben to play" in board.text


async def test_after_a_restore_a_completed_move_waits_for_its_player(club, ada, board):
    await ada.presses(board, "13 🎲5+3")
    async with club.bot.manager.change() as change:
        await keys.put(change.tx, keys.RESTORED, b"1")
    await club.restart()
    await club.wait(10)
    await ada.presses(club.board, "Done")
    assert (await club.stored()).salt


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "tr", "ru"])
@pytest.mark.parametrize("variant", ["tavla", "backgammon"])
async def test_a_hints_lines_fit_a_phone(club, ada, variant, language):
    ada = replace(ada, language=language)
    await ada.says(f"/computer easy {variant}")
    position = Position.of({BAR: 1, 24: 2, 18: 2, 13: 5, 11: 2}, {2: 1, 3: 1, 9: 1, 6: 5})
    await club.arrange(position, mover=Seat.FIRST, roll=Roll(2, 2))
    hint = await ada.says("/hint")
    figures = hint.text.splitlines()[:-1]
    assert (len(figures) > 5, max(map(len, figures)) <= PHONE_WIDTH) == (True, True), figures
    assert bool(NOTATION.search(hint.text + "".join(hint.buttons))) == (variant != "tavla")


async def test_resigning_by_button_can_be_cancelled_by_its_player_alone(club, ada, ben, board):
    question = await ada.presses(board, "Resign")
    assert "somebody else's" in (await ben.presses(question, "Cancel")).text
    buttons = tuple(question.buttons.values())
    reply = await club.bot.router.press(ada.origin(buttons=buttons), question.buttons["Cancel"])
    assert (reply.tone.name, reply.screen.keyboard) == ("PAGE", ())


@pytest.mark.parametrize("command", ["/stop", "/forget", "/admin season"])
async def test_a_confirmation_expires(club, ada, ben, command):
    await club.start_match(ada, ben, "daily")
    question = await replace(ada, moderates=True).says(command)
    yes, cancel = question.buttons
    await club.wait(121)
    before = club.dump()
    assert "has expired" in (await replace(ada, moderates=True).presses(question, yes)).text
    assert (cancel, club.dump()) == ("Cancel", before)


async def test_the_caption_says_who_resigned_and_no_score_passes_the_length(club, ada, ben):
    await club.start_match(ada, ben, "3")
    await club.arrange(score=(2, 0))
    await ben.says("/resign gammon")
    await ada.says("/accept")
    assert "Ben resigns. Ada wins the game" in club.board.text
    assert [side.score for side in club.board.picture.sides] == ["3/3", "0/3"]


async def test_a_double_in_the_crawford_game_is_refused_as_such(club, ada, ben):
    await club.start_match(ada, ben, "3")
    await club.arrange(score=(0, 2), crawford=True)
    assert "Crawford game" in (await ada.says("/double")).text


async def test_an_offer_is_two_lines_with_a_countdown_and_the_hash_in_small_print(club, ada, ben):
    await ada.says("/challenge 5 tavla", ben)
    *two_lines, _hash = club.last.text.splitlines()
    assert two_lines == ["Ada challenges Ben.", "Tavla · 5-point match · ⏳ 10 min"]
    countdown, _break, small = club.last.screen.text[-3:]
    assert countdown == Countdown("10 min", club.now + 600)
    assert isinstance(small, SmallPrint)
    assert re.search("[0-9a-f]{64}", small.text)


async def test_codes_and_ids_have_copy_buttons(club, ada, board):
    await ada.says("/invite")
    for shown in (club.last, await ada.says("/position"), await ada.privately.says("/link")):
        copies = [b.data for row in shown.screen.keyboard for b in row if b.style is Style.COPY]
        assert copies
        assert all(text in shown.text for text in copies)


async def test_flip_puts_home_on_the_left(club, ben, board):
    assert not board.picture.home_on_left
    await ben.says("/settings flip")
    assert board.picture.home_on_left


@pytest.mark.parametrize(
    "data", ["computer:0:0:easy bg 1", "invite:0:0:bg 1", "challenge:0:0:bg 1", "find:0:0:bg 1"]
)
async def test_a_second_tap_starts_nothing(club, ada, ben, data):
    await ben.says("/find")
    await ada.sends(data)
    before = club.sql("SELECT id FROM matches")
    await club.wait(10)
    assert "already" in (await ada.sends(data)).text
    assert club.sql("SELECT id FROM matches") == before


async def test_a_second_tap_that_lands_on_another_level_starts_nothing(club, ada):
    await ada.sends("computer:0:0:easy bg 1")
    assert "already begun" in (await ada.sends("computer:0:0:hard bg 1")).text


@pytest.mark.parametrize("is_from_older_release", [False, True])
async def test_nobody_takes_over_anothers_settings_card(club, ada, ben, is_from_older_release):
    buttons = list((await ada.says("/settings")).buttons.values())
    if is_from_older_release:
        buttons = [re.sub(r":0:\d+:", ":0:0:", data) for data in buttons]
    reply = await club.bot.router.press(ben.origin(buttons=tuple(buttons)), buttons[1])
    assert reply.tone.name == "ANSWER"


@pytest.mark.parametrize(
    ("language", "defaults", "terms"),
    [("tr", "", "tavla 5"), ("ru", "", "narde 1"), ("en", "", "bg 1"), ("tr", "nack 3", "nack 3")],
)
async def test_the_card_opens_on_the_languages_own_game(club, ada, language, defaults, terms):
    if defaults:
        await replace(ada, moderates=True).says(f"/admin defaults {defaults}")
    card = await replace(ada, language=language).says("/play")
    assert f"find:0:0:{terms} live" in card.buttons.values()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/resign МАРС", "offers to resign: mars"),
        ("/resign DÜZ", "offers to resign: single game"),
        ("/resign gamon", "gammon"),
        ("/settings flipp", "flip"),
        ("/tournament lig usulu 5 tavla günlük", "Round robin"),
        ("/tournament на выбывание нарды до 5", "Long narde · 5-point match"),
    ],
)
async def test_printed_words_are_read_outside_challenges_too(club, ada, ben, typed, shown):
    await club.start_match(ada, ben, "tavla 5", TAVLA_DICE)
    assert shown in (await ada.says(typed) or club.last).text.replace("flipp", "")


async def test_an_outage_just_after_the_last_tap_costs_no_reserve(club, ada, ben):
    board = await club.start_match(ada, ben, "tavla 10s+8m", TAVLA_DICE)
    await ada.presses(board, "13 🎲5+3")
    await club.restart(after=600, connected=False)  # The sweeper starts before the platforms do.
    await club.sweep()
    stored = await club.stored()
    assert (stored.match.game.actor, stored.timer.reserves) == (Seat.SECOND, (480, 480))


async def test_a_wakeup_from_before_an_undo_does_not_cut_the_next_wait_short(club, ada, board):
    await ada.presses(board, "13 🎲5+3")
    async with club.bot.manager.change() as change:
        await turns.play_completed_draft(change, 1)
    assert await ada.presses(board, "Undo")


async def test_a_second_tap_starts_nothing_after_the_first_was_accepted(club, ada, ben):
    await ada.sends("challenge:0:0:bg 1")
    await ben.says("/accept")
    assert "already" in (await ada.sends("challenge:0:0:bg 1")).text


@pytest.mark.parametrize("typed", ["come on", "24 19", "24 14", "/rules tavla starting"])
async def test_answers_to_a_plain_player_have_no_notation(club, ada, board, typed):
    await club.arrange(Position.of({24: 2, 13: 5}, {7: 1, 5: 1, 6: 5}), roll=Roll(6, 4))
    answer = await ada.says(typed, replying=board)
    assert "→" in answer.text
    assert not NOTATION.search(answer.text + " ".join(answer.buttons))
