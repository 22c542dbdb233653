async def test_an_offer_is_accepted_and_the_match_goes_on(club, ada, ben):
    board = await club.start_match(ada, ben, "5")
    menu = await ada.says("/resign")
    assert "your opponent's" in (await ben.presses(menu, "Gammon (2 points)")).text
    await ada.presses(menu, "Gammon (2 points)")
    assert "Ada offers to resign: gammon, 2 points" in board.text
    assert "has not offered" in (await ada.presses(board, "Accept resignation")).text
    await ben.presses(board, "Accept resignation")
    assert "Ada 0–2 Ben" in board.text
    assert "by resignation: 2 points (gammon).\nGame 2" in board.text


async def test_an_offer_neither_stops_the_clock_nor_spoils_the_buttons(club, ada, ben):
    board = await club.start_match(ada, ben, "5")
    step, deadline = board.buttons["8/5"], (await club.stored()).timer.deadline
    await club.wait(10)
    await ada.says("/resign single")
    await ben.says("/decline")
    assert "Ben declines the resignation" in club.board.text
    assert "only once a turn" in (await ada.says("/resign gammon")).text
    assert (await ada.sends(step)).text.startswith("8/5")
    assert (await club.stored()).timer.deadline == deadline


async def test_giving_up_takes_a_confirmation_and_is_rated(club, ada, ben):
    await club.start_match(ada, ben)
    question = await ben.says("/resign")
    assert (await club.stored()).match.ending is None
    await ada.says("8/5 6/5")
    await ben.says("24/13")
    assert "is over" in (await ben.presses(question, "Yes, give up the match", times=2)).text
    assert club.last.text.splitlines()[:3] == [
        "#1 · Ada wins the match: Ben gave up.",
        "Ada 1500 → 1510 (+10.0)",
        "Ben 1500 → 1490 (-10.0)",
    ]
    assert club.board.buttons == {}


async def test_the_opponent_cannot_resign_by_answering_my_which_match(club, ada, ben, cem):
    for opponent in (ben, cem):
        await club.start_match(ada, opponent, "5")
    await ben.presses(await ada.says("/resign gammon"), "#1 Ada – Ben")
    assert (await club.stored()).match.game.resignation is None
