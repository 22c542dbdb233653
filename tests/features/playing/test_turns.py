import asyncio
from dataclasses import replace

import pytest

from chatbot.messages.screen import Layout
from chatbot.rules.dice import Roll
from chatbot.rules.game import Cube
from chatbot.rules.position import BAR, Position
from tests.support.games import FIRST, SECOND

SCATTERED = Position.of(dict.fromkeys(range(7, 22), 1), {1: 15})


async def test_a_turn_by_steps_with_undo_edits_the_board_in_place(club, ada, ben):
    board = await club.start_match(ada, ben)
    assert (await ada.presses(board, "13/10")).text == "13/10. Still to play: 1."
    assert [die.used for die in board.picture.dice] == [True, False]
    await ada.presses(board, "Undo")
    await ada.presses(board, "8/5")
    await ada.presses(board, "6/5")
    assert list(board.buttons) == ["Undo", "Done", "Resign"]
    await ada.presses(board, "Done")
    assert club.board is board
    assert "Ada rolls 3-1: 17/20 19/20\n⚫ Ben to play 6-5" in board.text


async def test_every_tap_on_a_step_counts(club, ada, ben):
    board = await club.start_match(ada, ben)
    await club.arrange(roll=Roll(2, 2))
    assert (await ada.presses(board, "13/11", times=2)).text.startswith("13/11(2).")


async def test_eight_plays_or_fewer_are_whole_buttons(club, ada, ben):
    board = await club.start_match(ada, ben, dice=[(6, 5)])
    assert list(board.buttons) == [
        "24/13", "24/18 13/8", "24/18 8/3", "13/8 13/7", "13/2", "13/7 8/3", "8/3 8/2", "Resign"
    ]  # fmt: skip
    assert "out of date" in (await ada.presses(board, "24/13", times=2)).text
    assert "Ada rolls 6-5: 1/12" in board.text


async def test_a_second_tap_on_roll_does_not_roll_again(club, ada, ben):
    await club.start_match(ada, ben, "5", dice=[(3, 1), (6, 5), (2, 2)])
    await ada.says("/move 8/5 6/5")
    assert list(club.board.buttons) == ["Roll", "Double", "Resign"]
    assert "out of date" in (await ben.presses(club.board, "Roll", times=2)).text
    assert club.board.dice == (6, 5)


async def test_simultaneous_taps_on_done_end_one_turn(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("8/5")
    await ada.says("6/5")
    done = club.board.buttons["Done"]
    answers = await asyncio.gather(*(ada.sends(done) for _ in range(10)))
    assert answers.count(None) == 1
    assert (await club.stored()).match.game.turns == 1


async def test_a_typed_play_brings_the_board_down_and_retires_the_old_one(club, ada, ben):
    old = await club.start_match(ada, ben)
    await ada.says("8-5, 6-5", replying=old)
    assert old not in club.messages
    assert (club.last.dice, club.last.pings) == ((6, 5), ["Ben"])


@pytest.mark.parametrize(
    ("who", "text", "why"),
    [
        ("Ada", "/move 13/12 6/3", "The 12-point is blocked. For example, 24/23 24/21 is legal."),
        ("Ada", "/move hello", "cannot read that as a play"),
        ("Ada", "17/20 19/20", "Did you mean 8/5 6/5?"),
        ("Ada", "/done", "not played your 3-1"),
        ("Ada", "/undo", "nothing to undo"),
        ("Ada", "/roll", "already rolled"),
        ("Ada", "/take", "Nobody has doubled"),
        ("Ada", "/roll loaded", "option loaded"),
        ("Ada", "/roll #99", "no match #99"),
        ("Ada", "/dance", "command /dance"),
        ("Ben", "/move 8/5 6/5", "not your turn"),
        ("Cem", "/move 8/5 6/5", "no match running here"),
        ("Cem", "/move #1 8/5 6/5", "not playing in that match"),
    ],
)
async def test_a_refusal_says_why_and_changes_nothing(club, ada, ben, who, text, why):
    await club.start_match(ada, ben)
    before = club.dump()
    assert why in (await club.member(who).says(text)).text
    assert club.dump() == before


@pytest.mark.parametrize(
    "data",
    [
        "",
        "roll",
        "nuke:1:1:",
        "step:1:1:",
        "step:1:1:99/1",
        "pick:1:1:²",
        "pick:1:1:7",
        "concede:1:1:x",
        "roll:99999999999:1:",
        "rematch:1:1:",
        "accept:1:1:",
    ],
)
async def test_made_up_button_data_is_refused(club, ada, ben, data):
    await club.start_match(ada, ben)
    before = club.dump()
    assert "went wrong" not in (await ada.sends(data)).text
    assert club.dump() == before


async def test_done_too_early_names_the_rule(club, ada, ben):
    board = await club.start_match(ada, ben)
    await ada.presses(board, "8/5")
    assert "Done" not in board.buttons
    assert "must play both" in (await ada.says("/done")).text


async def test_talk_under_a_board_is_left_alone(club, ada, ben, cem):
    board = await club.start_match(ada, ben)
    assert await ben.says("good luck", replying=board) is None
    assert await cem.says("what a roll", replying=board) is None
    assert "incomplete" in (await ada.says("8/5 6/", replying=board)).text


async def test_an_event_that_is_delivered_twice_counts_once(club, ada, ben):
    board = await club.start_match(ada, ben)
    await club.arrange(roll=Roll(2, 2))
    data = board.buttons["13/11"]
    await ada.sends(data, event_id="same")
    assert await ada.sends(data, event_id="same") is None
    assert len((await club.stored()).steps) == 1


async def test_text_sent_before_the_decision_opened_is_left_out(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("8/5 6/5")
    assert "before the game moved on" in (await ben.says("24/13", sent_at=club.now - 3)).text
    assert await ben.says("24/13", sent_at=club.now - 1.9) is None


async def test_an_ambiguous_play_offers_both_meanings(club, ada, ben):
    await club.start_match(ada, ben)
    await club.arrange(Position.of({24: 2, 13: 5}, {7: 1, 5: 1, 6: 5}), roll=Roll(6, 4))
    question = await ada.says("24/14")
    assert set(question.buttons) == {"24/18*/14", "24/20*/14"}
    await ada.presses(question, "24/20*/14")
    assert "Ada rolls 6-4: 1/5*/11" in club.board.text


async def test_forced_turns_are_played_and_told(club, ada, ben):
    board = await club.start_match(ada, ben, dice=[(3, 1), (6, 6), (4, 2)])
    await club.arrange(Position.of({13: 5, 8: 3, 6: 5}, {BAR: 1, 13: 5}))
    await ada.says("8/5 6/5")
    board = club.board
    assert (
        "Ada rolls 3-1: 8/5 6/5\nBen rolls 6-6 and cannot move.\n⚪ Ada to play 4-2" in board.text
    )
    assert [(arrow.source, arrow.target) for arrow in board.picture.arrows] == [(8, 5), (6, 5)]


async def test_where_steps_do_not_fit_a_checker_is_picked_first(club, ada, ben):
    board = await club.start_match(ada, ben)
    await club.arrange(SCATTERED, roll=Roll(2, 1))
    await ada.presses(board, "13")
    assert list(board.buttons) == ["13/12", "13/11", "13/10", "Undo", "Resign"]
    assert (board.picture.picked, board.picture.reachable) == (13, {12, 11, 10})
    await ada.presses(board, "Undo")
    await ada.presses(board, "21")
    await ada.presses(board, "21/18")
    await ada.presses(board, "Done")
    assert "Ada rolls 2-1: 21/18" in board.text


async def test_a_steady_keyboard_holds_every_step_all_turn(club, ada, ben):
    club.outlet.room = Layout(5, 20, has_few_edits=True)
    await club.restart()
    board = await club.start_match(ada, ben)
    buttons = board.buttons
    assert "no checker on 21" in (await ada.presses(board, "21/20")).text
    await ada.presses(board, "24/21")
    assert (await ada.presses(board, "21/20")).text.startswith("24/20. I will play that in 3 sec")
    assert board.buttons == buttons


async def test_the_cube_by_buttons(club, ada, ben):
    await club.start_match(ada, ben, "5")
    await ada.says("8/5 6/5")
    board = club.board
    await ben.presses(board, "Double")
    assert "Ben doubles to 2.\n⚪ Ada to take or drop" in board.text
    assert "not your turn" in (await ben.presses(board, "Take")).text
    await ada.presses(board, "Take")
    assert (board.picture.cube, board.picture.mover, board.dice) == (Cube(2, FIRST), SECOND, (6, 5))


async def test_a_drop_starts_the_next_game(club, ada, ben):
    await club.start_match(ada, ben, "2")
    await ada.says("8/5 6/5")
    await ben.says("double")
    await ada.says("/DROP")
    assert "Ben wins the game: 1 point.\nGame 2, the Crawford game" in club.board.text
    assert "Ada 0–1 Ben" in club.board.text


async def test_with_several_matches_in_a_chat_a_command_asks_which(club, ada, ben, cem):
    first = await club.start_match(ada, ben, dice=[(3, 1)])
    await club.start_match(ada, cem, dice=[(3, 1)])
    question = await ada.says("/move 8/5")
    assert list(question.buttons) == ["#1 Ada – Ben", "#2 Ada – Cem"]
    await ada.presses(question, "#2 Ada – Cem")
    await ada.says("13/10", replying=first)
    await ada.says("/move #2 6/5")
    sources = [[step.source for step in (await club.stored(match)).steps] for match in (1, 2)]
    assert sources == [[13], [8, 6]]


async def test_the_buttons_that_ask_which_match_carry_a_play_with_invisible_marks(
    club, ada, ben, cem
):
    for opponent in (ben, cem):
        await club.start_match(ada, opponent, dice=[(3, 1)])
    assert (await ada.says("/move 8/5 @1")).buttons == {}  # It would be read as an expiry.
    await ada.presses(await ada.says("/move \N{LEFT-TO-RIGHT MARK}8/5"), "#2 Ada – Cem")
    assert [step.source for step in (await club.stored(2)).steps] == [8]


async def test_games_lists_my_matches_and_brings_a_board_down(club, ada, ben, cem):
    old = await club.start_match(ben, ada, dice=[(3, 1)])
    await club.start_match(ada, cem, dice=[(3, 1)])
    listing = await ada.says("/games")
    assert listing.text.splitlines()[1:] == [
        "#2 Cem · 0–0 · Backgammon · 1-point match · your turn",
        "#1 Ben · 0–0 · Backgammon · 1-point match · their turn",
    ]
    await ada.presses(listing, "#1 Ben – Ada")
    assert (club.last.text[:2], old in club.messages) == ("#1", False)


async def test_a_spectator_cannot_move_a_board_to_another_topic(club, ada, ben, cem):
    club_topic, other = (replace(ada.place, topic=topic) for topic in "59")
    await club.start_match(ada.at(club_topic), ben.at(club_topic))
    await cem.at(other).says("/board")
    assert club.board.topic == "5"
