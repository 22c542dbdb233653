"""The other games, sessions, and taking a match away."""

import pytest

from chatbot.api import Roll, Turn, read_match, read_play
from chatbot.features.help.rules import OPENINGS
from chatbot.identity import Address, Place
from chatbot.rules.variants import VARIANTS
from tests.ratings.test_ratings import beats
from tests.support.club import PLATFORM


@pytest.mark.parametrize(
    ("terms", "shown"),
    [
        ("5 holland nocap", "Backgammon · 5-point match · Holland rule · no cube limit · ⏳"),
        ("5 no-crawford nack", "Nackgammon · 5-point match · no Crawford rule · ⏳"),
        ("session jacoby beavers", "session · Jacoby rule · beavers · ⏳"),
        ("5 TAVLA unrated", "Tavla · 5-point match · unrated · ⏳"),
        ("Long Narde nokoks 3", "Long narde · 3-point match · no koks · ⏳"),
        ("длинные нарды", "Long narde · 1-point match · ⏳"),
    ],
)
async def test_the_offer_shows_the_rules_in_force(club, ada, terms, shown):
    assert await ada.says(f"/challenge {terms}") is None
    assert shown in club.last.text


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ("5 tavla nocrawford", "played without one"),
        ("session narde jacoby", "played without one"),
        ("5 jacoby", "sessions only"),
        ("5 beavers", "sessions only"),
        ("session holland", "no Crawford game"),
        ("5 holland nocrawford", "do not go together"),
        ("tavla nokoks", "long narde only"),
        ("tavla narde", "do not go together"),
        ("session rated", "never rated"),
        ("session tournament", "needs a match length"),
    ],
)
async def test_an_option_that_does_not_fit_is_refused_with_the_reason(club, ada, terms, why):
    assert why in (await ada.says(f"/challenge {terms}")).text


async def test_narde_opens_by_lot_and_plays_the_forced_first_turns(club, ada, ben):
    board = await club.start_match(ada, ben, "narde", dice=[(2, 5), (6, 6), (2, 1), (6, 5)])
    assert "Ben rolls 6-6: 24→18 ×2 (forced)\nAda rolls 2-1: 12→9 (forced)" in board.text
    assert "leave the head" in (await ben.says("24/18 24/19")).text


async def test_each_game_has_its_own_ratings(club, ada, ben):
    await beats(club, ada, ben, "tavla")
    assert "No rated match yet" in (await ada.says("/leaderboard backgammon")).text
    assert "1. Ada 1510" in (await ada.says("/leaderboard tavla")).text
    assert "Leaderboard: Tavla" in (await ada.says("/leaderboard")).text


async def test_a_session_with_a_beaver_runs_until_a_player_stops(club, ada, ben):
    await club.start_match(ada, ben, "session beavers")
    await ada.says("8/5 6/5")
    await ben.says("/double")
    await ada.presses(club.board, "Beaver")
    await ben.says("/resign single")
    await ada.says("/accept")
    assert "Ada 4–0 Ben" in club.board.text
    await ben.presses(await ben.says("/stop"), "Yes, stop the session")
    assert "Ada wins the session, 4–0.\nRatings are unchanged." in club.last.text


async def test_position_gives_both_ids_without_the_draft(club, ada, ben, cem):
    await club.start_match(ada, ben, "5")
    await ada.says("8/5")
    answer = await cem.says("/position")
    assert "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:6" in answer.text
    assert "4HPwATDgc/ABMA:cImlAAAAAAAE" in answer.text
    assert "13 14 15 16 17 18 | 19" in answer.text


async def test_history_and_export(club, ada, ben, cem):
    assert "not played a match" in (await ada.says("/export")).text
    await club.start_match(ada, ben, "3")
    await ada.says("8/5 6/5")
    await ben.gives_up()
    await beats(club, cem, ada, "tavla")
    history = await ada.says("/history")
    assert history.text.splitlines()[1:3] == [
        "#2 Cem · lost (you gave up) · Tavla · 1-point match · Jan 15, 2027",
        "#1 Ben · won (your opponent gave up) · Backgammon · 3-point match · Jan 15, 2027",
    ]
    assert (await ada.says("/export")).screen.file.name == "sheshbesh-2.mat"
    file = (await ada.presses(history, "#1")).screen.file
    replay = read_match(file.data)
    assert (replay.players, replay.games[0][:2], replay.illegal) == (("Ada", "Ben"), (0, 3), [])
    assert (await cem.says("/export 1")).screen.file == file
    outsider = cem.at(Place(Address(PLATFORM, "elsewhere"), "another server"))
    assert "no match #1" in (await outsider.says("/export #1")).text


@pytest.mark.parametrize("name", VARIANTS)
async def test_every_game_has_illustrated_rules_whose_openings_are_legal(ada, name):
    await ada.says("/settings buttons notation")
    page = await ada.says(f"/rules {name}")
    assert page.picture.sides.first.checkers == VARIANTS[name].start.mine
    for title in ("Winning", "Openings and tips"):
        page = await ada.presses(page, title)
        assert title in page.text
        assert page.picture.arrows
    for dice, play in OPENINGS[VARIANTS[name]].items():
        assert play in page.text
        read_play(play, Turn(VARIANTS[name].start, Roll(*dice), VARIANTS[name]))


async def test_replay_has_a_frame_for_each_play_and_cube_action_of_one_game(club, ada, ben):
    await club.start_match(ada, ben, "5")
    for player, text in [
        (ada, "8/5 6/5"),
        (ben, "double"),
        (ada, "take"),
        (ben, "24/13"),
        (ada, "double"),
        (ben, "drop"),
    ]:
        await player.says(text)
    replay = await ada.says("/replay")
    frames = replay.screen.animation
    assert (replay.text, list(replay.buttons)) == ("Match #1, game 1 of 2.", ["Game 2"])
    assert [len(frame.arrows) for frame in frames] == [0, 2, 0, 0, 1, 0, 0]
    assert [frame.double_offered for frame in frames].count(True) == 2
    assert (frames[1].sides.first.checkers[5], frames[-1].sides.first.score) == (2, "2/5")
    assert "games 1 to 2" in (await ada.says("/replay #1 7")).text
