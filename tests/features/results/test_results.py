from dataclasses import replace

import pytest

from chatbot.identity import Handle, Mentions
from chatbot.rules.clock import DAY, MINUTE
from tests.features.accounts.test_accounts import link_code, require_ratings_equal_their_ledgers
from tests.features.tournaments.events import (
    begin,
    card_of,
    checks,
    exported,
    in_telegram_group,
    moderator,
    results,
    said,
    share_a_club,
    with_button,
)
from tests.features.tournaments.test_in_a_club import ELSEWHERE, THREAD
from tests.support.club import Member

RATINGS = """SELECT name, round(points) FROM ratings JOIN players ON players.id = player_id
    WHERE wins + losses > 0 ORDER BY name"""


async def reports(sender, *pieces):
    named = [each.person if isinstance(each, Member) else each for each in pieces]
    mentions = Mentions.typed(["/result ", *named])
    return await sender.says("/result", mentions=mentions)


@pytest.fixture
def mod(club):
    return moderator(club)


async def test_a_moderators_result_counts_at_once_in_the_club_only(club, mod, ada, ben):
    await reports(mod, ada, ben, "7 7-3")
    assert club.last.text.splitlines() == [
        "#1 · Ada beat Ben 7–3",
        "Backgammon · 7-point match · over the board",
        "Recorded.",
        "Ada 1500 → 1526 (+26.5)",
        "Ben 1500 → 1474 (-26.5)",
    ]
    assert club.sql(RATINGS) == [("Ada", 1526), ("Ben", 1474)]
    await mod.says("/admin void 1")
    assert (club.sql(RATINGS), "has voided" in club.last.text) == ([], True)
    require_ratings_equal_their_ledgers(club)


async def test_a_players_result_counts_when_the_opponent_confirms(club, ada, ben, cem):
    assert "Only one of the two" in (await reports(cem, ada, ben)).text
    await reports(ada.at(THREAD), "me", ben)
    question, buttons = club.last, club.last.buttons
    assert (question.chat, question.pings) == ("thread", ["Ben"])
    await club.restart(after=MINUTE)
    assert "already reported" in (await reports(ada, ada, ben)).text
    assert "your opponent must" in (await ada.at(THREAD).presses(question, "Confirm")).text
    for label in buttons:
        assert "someone else" in (await cem.at(THREAD).presses(question, label)).text
    assert "no offer here" in (await ben.at(THREAD).says("/accept")).text
    assert "no match #1" in (await moderator(club).at(ELSEWHERE).presses(question, "Confirm")).text
    assert club.sql(RATINGS) == []
    await ben.at(THREAD).presses(question, "Confirm")
    assert "already been recorded" in (await ben.at(THREAD).sends(buttons["Confirm"])).text
    assert club.sql("SELECT count(*) FROM ledger") == [(2,)]


@pytest.mark.parametrize(("bens", "adas"), [("", ""), ("7 7-3", "7 7-3"), ("7 7-3", "7")])
async def test_a_result_that_both_report_counts_once(club, ada, ben, bens, adas):
    await reports(ben, ada, f"beat me {bens}")
    await reports(ada, ada, ben, adas)
    assert club.sql("SELECT status FROM matches") == [("recorded",)]
    assert club.sql(RATINGS)[0][1] > 1500


@pytest.mark.parametrize("rating", ["rated", "unrated"])
async def test_whoever_confirms_is_told_whether_it_is_rated(club, ada, ben, rating):
    await reports(ben, ada, ben, rating)
    assert f"over the board · {rating}\n" in club.last.text


@pytest.mark.parametrize("bens_version", ["7 7-3 unrated", "7 7-6"])
@pytest.mark.parametrize("is_by_moderator", [False, True])
async def test_a_report_that_differs_replaces_the_waiting_one(
    club, mod, ada, ben, bens_version, is_by_moderator
):
    await reports(ben, ada, ben, bens_version)
    await reports(mod if is_by_moderator else ada, ada, ben, "7 7-3")
    if not is_by_moderator:
        assert club.sql(RATINGS) == []
        await ben.presses(club.last, "Confirm")
    assert club.sql("SELECT status FROM matches ORDER BY id") == [("declined",), ("recorded",)]
    assert "Ada beat Ben 7–3" in club.last.text
    assert club.sql(RATINGS) == [("Ada", 1526), ("Ben", 1474)]


@pytest.mark.parametrize("ending", ["reject", "expire", "forget", "bar"])
async def test_a_result_that_is_not_confirmed_never_counts(club, mod, ada, ben, ending):
    await reports(ada, ada, ben)
    confirm = club.last.buttons["Confirm"]
    if ending == "reject":
        await ben.presses(club.last, "Reject")
    elif ending == "expire":
        await club.wait(DAY)
    elif ending == "forget":
        await ada.presses(await ada.says("/forget"), "Yes, forget me")
    else:
        await mod.says("/admin bar", ada)
    assert "That result was" in (await ben.sends(confirm)).text
    assert club.sql(RATINGS) == []


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("7:3", "7–3\nBackgammon · 7-point"),
        ("5 8 - 2 tavla", "8–2\nTavla · 5-point"),
        ("нарды до 3", "Ben\nLong narde · 3-point"),
        ("nack unrated", "Recorded.\nRatings are unchanged."),
        ("7 5-3", "A match to 7 cannot end 5–3."),
        ("3-3", "give their points first"),
        ("3-7", "give their points first"),
        ("session", "not a session"),
        ("tavlla", "Did you mean tavla"),
        ("#9", "no pairing of that game open in event #9"),
    ],
)
async def test_the_length_the_score_and_the_game_are_read(club, mod, ada, ben, words, shown):
    assert shown in (await reports(mod, ada, ben, words) or club.last).text


async def test_names_that_cannot_be_used_are_refused_with_their_cause(club, mod, ada, ben):
    await mod.says("/admin bar", ben)
    for pieces, cause in [
        ([ada], "Name the winner and then the loser"),
        ([ada, ada], "two different players"),
        ([ada, "Nemo"], 'for a guest, write guest "Nemo"'),
        ([ada, Handle("nemo")], "not met @nemo"),
        ([ada, ben], "has barred Ben"),
    ]:
        assert cause in (await reports(mod, *pieces)).text
    assert "not a private chat" in (await reports(ada.privately, ada, ben)).text
    assert club.sql("SELECT * FROM matches") == []


async def test_an_opponent_on_the_other_platform_confirms_there(club, ada):
    await share_a_club(club)
    tim = in_telegram_group(club, "Tim", "1")
    await tim.says("/challenge")
    await reports(ada, Handle("tim"), ada)
    [theirs] = (each for each in with_button(club, "Confirm") if each.chat == "-100")
    await tim.presses(theirs, "Confirm")
    assert len(said(club, "Recorded.\nTim 1500 →")) == 2


async def test_a_result_decides_an_open_pairing_with_its_terms(club, mod):
    p1, p2, p3, p4 = await begin(club, "swiss tavla 3", 4)
    await reports(mod, p4, p2, "narde")
    await reports(mod, p1, p2)
    assert len(checks(club)) == 2
    await reports(mod, p3, p1, "4-1")
    assert (
        "Tavla · 3-point match · over the board\nIt decides their pairing in Swiss #1"
        in club.last.text
    )
    assert checks(club) == [["P02", "P04"]]
    await mod.says("/admin void 5")
    assert checks(club) == [["P02", "P04"], ["P01", "P03"]]


async def test_a_result_that_is_confirmed_after_the_ready_check_ran_out_still_decides(club):
    p1, p2 = await begin(club, "knockout", 2)
    await reports(p2, p2, p1)
    question = club.last
    await club.wait(20 * MINUTE)
    await p1.presses(question, "Confirm")
    assert "P02 wins the tournament" in card_of(club).text


async def test_a_tournament_is_decided_before_a_league_unless_a_number_says_otherwise(club, mod):
    await begin(club, "", 2, "/league")
    p1, p2 = await begin(club, "knockout otb", 2)
    await reports(mod, p1, p2, "#1")
    await reports(mod, p2, p1)
    assert results(await exported(mod, "/league")) == [("P01", "P02", "P01")]
    assert results(await exported(mod)) == [("P01", "P02", "P02")]


async def test_a_guests_results_need_a_moderator_and_can_be_claimed(club, mod, ada, ben):
    await reports(ada, 'guest "Ann Lee"', ada)
    assert "A moderator must confirm" in club.last.text
    await mod.presses(club.last, "Confirm")
    await reports(mod, "ann lee guest:Bob")
    assert [name for name, _points in club.sql(RATINGS)] == ["Ada", "Ann Lee", "Bob"]
    points = club.sql(RATINGS)[1][1]
    assert "Name a guest of this club" in (await reports(ben, "claim Ada")).text
    question = await reports(ben, "claim Ann Lee")
    assert "manage this server" in (await ben.presses(question, "Confirm")).text
    assert "already been claimed" in (await mod.at(ELSEWHERE).presses(question, "Confirm")).text
    await mod.presses(question, "Confirm")
    assert ("Ben", points) in club.sql(RATINGS)
    assert "already been claimed" in (await mod.presses(question, "Confirm")).text
    assert "member Ada?" in (await reports(mod, "claim Bob Ada")).text
    await ben.links(await link_code(club.on_telegram("Benny", "5")))
    require_ratings_equal_their_ledgers(club)


async def test_a_guest_is_not_merged_with_their_rival_in_an_open_event(club, mod):
    p1, _p2 = await begin(club, "roundrobin", 2)
    await p1.says("/tournament add guest Ann")
    question = await reports(mod, "claim Ann", p1)
    assert (
        "share an open event"
        in (await replace(p1, moderates=True).presses(question, "Confirm")).text
    )


async def test_a_late_confirmation_does_not_decide_the_next_meeting(club):
    p1, p2 = await begin(club, "double otb", 2)
    await p1.says("/result me P02")
    report = with_button(club, "Confirm")[-1]
    await p1.says("/tournament result P01 P02")  # The director does not wait for P02.
    await p2.presses(report, "Confirm")
    assert results(await exported(p1)) == [("P01", "P02", "P01"), ("P01", "P02", "")]
