from dataclasses import replace

from chatbot.api import BAR, Position
from chatbot.delivery.outlet import ChatGone
from chatbot.messages.screen import Layout
from chatbot.messages.text import Block
from tests.delivery.test_publisher import NothingSpare
from tests.support.games import FIRST, SECOND


async def test_without_automatic_rolls_and_forced_moves_a_player_is_asked(club, ada, ben):
    await ben.says("/settings autoroll off, forced off")
    board = await club.start_match(ada, ben, dice=[(6, 5), (6, 6), (2, 1)])
    await club.arrange(Position.of({24: 2, 13: 5, 6: 5}, {BAR: 1, 13: 5}))
    await ada.presses(board, "24/13")
    assert list(board.buttons) == ["Roll", "Resign"]
    await ben.presses(board, "Roll")
    assert "Ben cannot play 6-6" in board.text
    await ben.presses(board, "Done")
    assert "Ada to play 2-1" in board.text


async def test_a_player_who_always_confirms_can_change_their_mind(club, ada, ben):
    await ada.presses(await ada.says("/settings"), "Always confirm", times=2)
    board = await club.start_match(ada, ben, dice=[(6, 5)])
    await ada.presses(board, "13/2")
    await ada.says("24/13")
    assert "24/13. Press Done" in club.board.text
    await ada.presses(club.board, "Done")
    assert "Ada rolls 6-5: 1/12" in club.board.text


async def test_a_player_can_prefer_to_pick_a_checker_first(club, ada, ben):
    board = await club.start_match(ada, ben)
    await ada.says("/settings pick on")
    assert list(board.buttons) == ["24", "13", "8", "6", "Resign"]


async def test_a_text_board_joins_the_picture_until_nobody_wants_that(club, ada, ben):
    await club.start_match(ada, ben)
    await ben.says("/settings text")
    assert club.last.picture
    await ada.says("/settings text on")
    assert club.last.picture is None
    assert any(isinstance(span, Block) for span in club.last.screen.text)
    assert "8/5" in club.last.buttons


async def test_a_shared_board_keeps_its_side_and_theme_and_takes_the_movers_numbers(club, ada, ben):
    await ben.says("/settings theme contrast")
    first = (await club.start_match(ada, ben)).picture
    await ada.says("8/5 6/5")
    second = club.board.picture
    assert [(each.bottom, each.theme) for each in (first, second)] == [(FIRST, "contrast")] * 2
    assert (first.mover, second.mover) == (FIRST, SECOND)


async def test_the_language_is_the_players_choice_or_the_communitys_or_the_clients(club, ada, ben):
    ada, ben = replace(ada, language="tr"), replace(ben, language="ru-RU")
    board = await club.start_match(ada, ben)
    assert "Ada oynuyor: 3-1 (se yek)" in board.text
    assert (await ben.says("/roll")).text == "Сейчас не ваш ход."
    await ada.says("8/5 6/5")
    assert "Ben играет 6-5" in club.board.text
    await replace(ada, moderates=True).says("/admin language en")
    await ben.says("/settings Türkçe")
    await ben.says("/board")
    assert "Ben to play 6-5" in club.board.text
    assert (await ada.says("/roll")).text == "It is not your turn."
    assert (await ben.says("/roll")).text == "Zarı zaten attın."


async def test_tavlas_rolls_have_their_names(club, ada, ben):
    assert (
        "6-5 (şeş beş)" in (await club.start_match(ada, ben, "tavla", dice=[(2, 1), (5, 6)])).text
    )


async def test_an_unknown_setting_is_refused(club, ada):
    before = club.dump()
    assert "option neon" in (await ada.says("/settings confirm theme neon")).text
    assert "Only those who can manage" in (await ada.says("/admin tr")).text
    assert club.dump() == before


async def test_a_private_board_is_seen_from_its_players_side_and_hides_the_others_draft(
    club, ada, ben, cem
):
    shared = await club.start_match(ada, ben)
    assert "not playing" in (await cem.privately.says("/start board_1")).text
    await ben.privately.says("/board")
    own = club.last
    assert (own.chat, own.picture.bottom, own.buttons) == ("ben", SECOND, {})
    for label in ("8/5", "6/5"):
        await ada.presses(shared, label)
    assert own.edits == 0
    await ada.presses(shared, "Done")
    await ben.privately.presses(own, "24/13")
    assert "Ben rolls 6-5: 1/12" in shared.text


async def test_with_both_on_private_boards_the_group_gets_only_the_end(club, ada, ben):
    club.outlet.room, club.outlet.new_budget = Layout(5, 20, has_few_edits=True), NothingSpare
    await club.restart()
    shared = await club.start_match(ada, ben)
    for player in (ada, ben):
        await player.privately.says("/board")
    edits = shared.edits
    await ada.privately.says("8/5 6/5")
    await ben.privately.says("24/13")
    assert shared.edits == edits
    await club.wait(120)
    assert "Ada ran out of time" in shared.text
    assert [m.chat for m in club.messages if "running out" in m.text] == ["ada"]
    assert "where you played" in (await ben.privately.presses(club.last, "Rematch")).text
    assert (club.last.chat, "for a rematch" in club.last.text) == ("group", True)


async def test_a_lost_private_board_falls_back_on_the_shared_one(club, ada, ben):
    shared = await club.start_match(ada, ben)
    await ben.privately.says("/board")
    club.outlet.failures["ben"] = [ChatGone()]
    await ada.says("8/5 6/5")
    await club.wait(80)
    assert (club.last.chat, club.last.pings) == (shared.chat, ["Ben"])
