"""A page and the chat play one match, and each shows what its reader may see."""

import pytest

from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.seats import Seat
from tests.support.pages import words_of


async def test_a_turn_goes_from_the_page_to_the_chat_and_back(web, visit, ada, ben):
    await web.start_match(ada, ben, dice=[(2, 1), (6, 5), (4, 4)])
    await ada.says("/move 13/11 6/5")
    await ben.says("/move 24/13")
    page = await visit(ada)
    assert await page.press(data=page.data("draft", "13-4")) == ""
    await ada.says("/move 13/9")
    await page.until(lambda: page.state["draft"] == [[13, 4], [13, 4]])
    await page.press(data=page.data("draft", "13-4 13-4 8-4"))
    await ada.says("/undo")
    await page.until(lambda: page.state["draft"] == [[13, 4], [13, 4]])
    assert await page.press(data=page.data("finish", "13-4 13-4 8-4 8-4")) == ""
    await web.bot.drain()
    assert "Ada rolls 4-4: 12/16(2) 17/21(2)" in web.board.text


async def test_a_complete_draft_waits_for_done(web, visit, ada, ben):
    await web.start_match(ada, ben)
    page = await visit(ada)
    await page.press(data=page.data("draft", "8-3 6-1"))
    await web.wait(10)
    assert (await web.stored()).match.game.mover is Seat.FIRST
    await ada.says("/done")
    assert (await web.stored()).match.game.mover is Seat.SECOND


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ("8-3", "Both dice can be played"),
        ("", "Both dice can be played"),
        ("13-1 8-3", "cannot move"),
        ("8-3 6-3", "cannot move"),
        ("8-3 6-1 6-1", "cannot move"),
        ("99-3", "cannot move"),
        ("8/5 6/5", "cannot move"),
    ],
)
async def test_the_server_checks_every_play(web, visit, ada, ben, steps, why):
    await web.start_match(ada, ben)
    page = await visit(ada)
    before = web.dump()
    assert why in await page.press(data=page.data("finish", steps))
    assert web.dump() == before


async def test_a_press_that_is_sent_again_does_nothing_more(web, visit, ada, ben):
    await web.start_match(ada, ben)
    page = await visit(ada)
    data = page.data("finish", "8-3 6-1")
    await page.press(data=data, id="1")
    await ben.says("/move 24/13")
    again = await visit(ada)
    before = web.dump()
    assert await again.press(data=data, id="1") == ""
    assert "out of date" in await again.press(data=data, id="2")
    assert web.dump() == before


async def test_nobody_else_sees_a_draft_the_legal_steps_or_a_hint(web, visit, ada, ben, cem):
    await web.start_match(ada, ben, "unrated")
    mover, others = await visit(ada), [await visit(ben), await visit(cem)]
    shown = [len(page.messages) for page in others]
    await mover.press(data=mover.data("draft", "8-3"))
    assert "not playing" in await others[1].press(data=mover.data("hint"))
    await others[0].catch_up()
    for page, count in zip(others, shown, strict=True):
        assert [each for each in page.messages[count:] if "state" in each] == []
        assert page.state["draft"] is None
        assert "steps" not in page.seen
    assert others[1].buttons == {}
    await mover.decide()
    await others[1].until(lambda: any(entry["kind"] == "Played" for entry in others[1].log))


async def test_each_player_has_their_own_numbers_and_side(web, visit, ada, ben):
    await web.start_match(ada, ben)
    await ada.says("/move 8/5 6/5")
    own, other = await visit(ada), await visit(ben)
    assert own.state["checkers"] == other.state["checkers"][::-1]
    lines = [
        [(entry["side"], words_of(entry["text"])) for entry in page.log if entry.get("steps")]
        for page in (own, other)
    ]
    assert lines == [[(0, "Ada rolls 3-1: 8/5 6/5")], [(1, "Ada rolls 3-1: 17/20 19/20")]]


async def test_the_cube_and_a_resignation(web, visit, ada, ben):
    await web.start_match(ada, ben, "7")
    own, other = await visit(ada), await visit(ben)
    await own.decide()
    await other.catch_up()
    await other.press("Double")
    await own.until(lambda: "Take" in own.buttons)
    assert own.state["cube"] == {"value": 2, "owner": None, "isOffered": True}
    await own.press("Take")
    await own.press("Resign")
    await own.press("Gammon (4 points)")
    await other.until(lambda: "Accept resignation" in other.buttons)
    await other.press("Accept resignation")
    assert [player["score"] for player in other.state["players"]] == ["4/7", "0/7"]


async def test_the_result_review_and_rematch(web, visit, ada, ben):
    await web.start_match(ada, ben)
    own, other = await visit(ada), await visit(ben)
    await own.decide()
    await other.catch_up()
    await other.decide()
    await other.press("Resign")
    await other.press("Yes, give up the match")
    await own.until(lambda: own.state["isOver"])
    assert "Ada wins the match: Ben gave up.\nAda 1500 → 15" in words_of(own.state["prompt"])
    await own.press("Review")
    await own.until(lambda: "Review of #1" in words_of(own.seen.get("reply", {}).get("text")), 60)
    await own.press("Rematch")
    assert "Rematch" not in own.buttons
    await other.until(lambda: "Ada asks Ben for a rematch" in words_of(other.state["prompt"]))
    assert "Dice hash" in words_of(other.state["prompt"])
    await other.press("Rematch", id="31337")
    await own.until(lambda: own.state["rematch"])
    assert own.state["rematch"].startswith("2-")
    assert (await web.stored(2)).salt == "31337"


async def test_against_the_computer_there_are_hints_and_its_plays_are_pushed(web, visit, ada):
    await ada.says("/computer easy")
    page = await visit(ada)
    await page.press("Hint")
    await page.until(lambda: page.seen.get("reply"), 60)
    assert page.seen["reply"]["picture"].startswith("data:image/png;base64,")
    await page.press(next(label for label in page.buttons if label.startswith("Play ")))
    await page.until(lambda: [e["side"] for e in page.log if e["kind"] == "Played"] == [0, 1], 60)


async def test_a_pass_is_offered_to_a_player_who_makes_their_own(web, visit, ada, ben):
    await ada.says("/settings forced off")
    await web.start_match(ada, ben)
    closed = Position.of({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    await web.arrange(closed, roll=Roll(3, 1))
    page = await visit(ada)
    assert words_of(page.state["prompt"]) == "You cannot play 3-1. Press Done."
    assert page.seen["steps"] == [[]]
    assert await page.decide() == ""


async def test_the_list_has_my_turn_first_and_then_the_nearest_deadline(web, visit, ada, ben, cem):
    await web.start_match(ben, ada, "1h")
    await web.start_match(ada, ben, "daily")
    await web.start_match(ada, cem, "2h")
    listed = (await visit(ada, "1")).seen["matches"]
    rows = [(each["match"], each["opponent"], each["isMyTurn"]) for each in listed]
    assert rows == [(3, "Cem", True), (2, "Ben", True), (1, "Ben", False)]


async def test_a_players_look_is_their_settings_and_a_spectators_is_not_kept(
    web, visit, ada, ben, cem
):
    await web.start_match(ada, ben)
    own, spectator = await visit(ada), await visit(cem, language="tr-TR")
    assert spectator.seen["words"]["labels"]["undo"] == "Geri al"
    before = web.dump()
    await spectator.send("look", language="ru", theme="contrast")
    assert spectator.seen["look"] == {"language": "ru", "theme": "contrast", "flip": False}
    assert web.dump() == before
    await own.send("look", language="ru", flip=True)
    assert words_of(own.state["prompt"]) == "Ваш ход: сыграйте 3-1."
    assert "✓ Русский" in (await ada.says("/settings")).buttons
    await ada.says("/settings walnut")
    await own.until(lambda: own.seen["look"] == {"language": "ru", "theme": "walnut", "flip": True})


async def test_a_change_by_another_process_reaches_the_page(web, visit, ada, ben):
    await web.start_match(ada, ben)
    page = await visit(ada)
    deadline = page.state["clock"]["deadline"]
    web.sql("UPDATE matches SET deadline = deadline + 30")
    await web.bot.sites[0].catch_up()
    await page.until(lambda: page.state["clock"]["deadline"] == deadline + 30)
