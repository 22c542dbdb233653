from dataclasses import replace

import pytest

from chatbot.match.progress import advance, referee_of
from chatbot.rules.events import Cause
from chatbot.rules.seats import Seat
from tests.ratings.test_ratings import beats


@pytest.mark.parametrize(
    ("cause", "reason"),
    [
        (Cause.GAVE_UP, "gave up"),
        (Cause.TIME, "ran out of time"),
        (Cause.ABANDONED, "did not come back"),
    ],
)
@pytest.mark.parametrize(("score", "won", "lost"), [((0, 0), "", ""), ((1, 2), " 1–2", " 2–1")])
async def test_a_match_that_ended_early_says_why(club, ada, ben, cause, reason, score, won, lost):
    await club.start_match(ada, ben, "5")
    await club.arrange(score=score)
    async with club.bot.manager.change() as change:
        stored = await change.lock(1)
        await advance(change, stored, referee_of(change, stored).end(Seat.FIRST, cause))
    await club.bot.drain()
    assert f"Ada wins the match: Ben {reason}." in club.last.text
    assert "Matches decided by forfeit: 1–0" in (await ada.says("/profile")).text
    assert f"#1 Ben · won{won} (your opponent {reason}) · " in (await ada.says("/history")).text
    assert f"#1 Ada · lost{lost} (you {reason}) · " in (await ben.says("/history")).text


async def test_a_match_that_was_played_to_its_end_is_no_forfeit(club, ada, ben):
    await club.start_match(ada, ben, "5")
    await club.arrange(score=(5, 2))
    async with club.bot.manager.change() as change:
        stored = await change.lock(1)
        await advance(change, stored, referee_of(change, stored).end(Seat.FIRST, Cause.SCORE))
    assert "#1 Ben · won 5–2 · " in (await ada.says("/history")).text
    profile = (await ada.says("/profile")).text
    assert ("Matches 1–0" in profile, "forfeit" in profile) == (True, False)
    assert "over the board" not in profile


async def test_two_numbers_are_a_match_and_its_game(club, ada, ben):
    await beats(club, ada, ben)
    await beats(club, ada, ben)
    assert (await ada.says("/replay 1 1")).text == "Match #1, game 1 of 1."
    assert (await ada.says("/replay 1 2")).text == "That match has games 1 to 1, not 2."
    assert "no match #9" in (await ada.says("/replay 9 1")).text


@pytest.mark.parametrize("is_forgotten", [True, False])
async def test_a_player_without_a_name_has_one_number_everywhere(club, ada, ben, cem, is_forgotten):
    if not is_forgotten:
        cem = replace(cem, person=replace(cem.person, name="\u200b \u2060"))
    await beats(club, ada, ben)
    await beats(club, ada, cem)
    if is_forgotten:
        await cem.presses(await cem.says("/forget"), "Yes, forget me")
        assert "I do not know" in (await ada.says("/profile Player 3")).text
    assert "#2 Player 3 · won" in (await ada.says("/history")).text
    assert '[Player 2 "Player 3"]' in (await ada.says("/export")).screen.file.data.decode()
    frame = (await ada.says("/replay")).screen.animation[0]
    assert {side.name for side in frame.sides} == {"Ada", "Player 3"}
