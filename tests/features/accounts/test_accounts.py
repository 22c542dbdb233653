import re
from pathlib import Path

import pytest

from chatbot.identity import Handle
from tests.features.opponents.test_meeting import invitation
from tests.ratings.test_ratings import beats
from tests.support.databases import only_sqlite


@pytest.fixture
def far_ada(club):
    return club.on_telegram("Adelaide", "777000123")


async def link_code(member):
    return re.search(r"/link (\w+)", (await member.privately.says("/link")).text)[1]


async def beats_from_afar(club, winner, loser, terms=""):
    await loser.says(f"/join {await invitation(club, winner, terms)}")
    await loser.gives_up()


def require_ratings_equal_their_ledgers(club):
    totals = "SELECT points, 1500 + sum(change) FROM ratings JOIN ledger ON rating_id = ratings.id"
    rows = club.sql(f"{totals} GROUP BY ratings.id")
    assert [(len(rows),)] == club.sql("SELECT count(*) FROM ratings")
    assert all(points == pytest.approx(summed) for points, summed in rows)


async def test_linking_combines_histories_and_the_more_experienced_rating_stays(
    club, ada, ben, far_ada
):
    await beats(club, ben, ada)
    await beats_from_afar(club, far_ada, ben, "9")
    await beats_from_afar(club, far_ada, ada)
    [(points,)] = club.sql("SELECT max(points) FROM ratings")
    assert "Linked" in (await far_ada.links(await link_code(ada))).text
    for member in (ada, far_ada):
        assert (await member.says("/history")).text.count("\n#") == 3
    assert f"everywhere: {points:.0f}? (2–2)" in (await ada.says("/profile")).text
    assert club.sql("SELECT count(*) FROM ledger WHERE kind = 'link'") == [(1,)]
    require_ratings_equal_their_ledgers(club)
    assert "no longer here" in (await far_ada.sends("rematch:3:0:")).text


async def test_a_link_is_refused_with_the_cause(club, ada, ben, far_ada):
    assert "private chat" in (await ada.says("/link")).text
    code = await link_code(ada)
    assert "other platform" in (await ada.says(f"/link {code}")).text
    assert "other platform" in (await ben.says(f"/link {code}")).text
    assert "wrong" in (await far_ada.says("/link 000000000000")).text
    await far_ada.says(f"/join {await invitation(club, ada)}")
    assert "share a match" in (await far_ada.says(f"/link {code}")).text
    await club.wait(600)
    assert "expired" in (await far_ada.says(f"/link {code}")).text
    await far_ada.says(f"/link {(code := await link_code(ada))}")
    assert "has been used" in (await club.on_telegram("Tim", "5").says(f"/link {code}")).text


@only_sqlite
async def test_forgetting_leaves_no_name_or_id_in_the_files_and_opponents_keep_their_history(
    club, ben, far_ada
):
    ada = club.member("Adalbert", handle="secret_handle")
    await beats_from_afar(club, ben, far_ada)
    await far_ada.says("/settings confirm", event_id="777000123:41")
    await far_ada.links(await link_code(ada))
    await club.start_match(ada, ben)
    await ada.privately.says("/board")
    await ben.says("/challenge", Handle("Secret_Handle"))
    await ada.says("/tournament create")
    await ada.says("/tournament join")
    await club.count_as_played()
    question = await ada.says("/forget")
    assert "somebody else's" in (await ben.presses(question, "Yes, forget me")).text
    assert "forgotten you" in (await ada.presses(question, "Yes, forget me")).text

    stored = b"".join(
        file.read_bytes() for file in Path(club.sql.location.name).parent.iterdir()
    ).lower()
    assert b"ben" in stored
    assert [
        word
        for word in (b"adalbert", b"adelaide", b"777000123", b"secret_handle")
        if word in stored
    ] == []
    assert len(re.findall(r"Player \d · won", (await ben.says("/history")).text)) == 2
    assert (await ben.says("/leaderboard")).text.splitlines()[1:-1] == ["1. Ben 1510? (1–0)"]
    assert "nothing about you" in (await far_ada.says("/forget")).text
    require_ratings_equal_their_ledgers(club)


async def test_a_damaged_challenge_to_their_handle_does_not_keep_a_player_from_being_forgotten(
    club, ben, caplog
):
    await ben.says("/challenge", Handle("Secret_Handle"))
    club.sql("UPDATE matches SET snapshot = '{}'")
    ada = club.member("Ada", handle="secret_handle")
    await ada.says("/settings confirm")
    question = await ada.says("/forget")
    assert "forgotten you" in (await ada.presses(question, "Yes, forget me")).text
    assert club.sql("SELECT status, invited_handle FROM matches") == [("withdrawn", None)]


async def test_a_player_can_hide_from_the_installations_board_alone(club, ada, ben):
    await beats(club, ada, ben)
    await ada.says("/settings hide")
    assert (await ben.says("/leaderboard everywhere")).text.splitlines()[1:-1] == [
        "1. Ben 1490? (0–1)"
    ]
    assert "1. Ada" in (await ben.says("/leaderboard")).text
    assert "everywhere" not in (await ben.says("/profile", ada)).text
    await ada.says("/settings hide off")
    assert "1. Ada" in (await ben.says("/leaderboard everywhere")).text


async def test_a_linked_player_goes_by_each_platforms_own_name(club, ada, ben, far_ada):
    await beats(club, ada, ben)
    await far_ada.links(await link_code(ada))
    await far_ada.says("/find")
    assert "1. Ada 1510" in (await ben.says("/leaderboard")).text
    assert "1. Adelaide 1510" in (await far_ada.says("/leaderboard")).text


async def test_a_handle_is_no_way_to_look_up_a_stranger(club, ben, cem):
    await beats(club, club.member("Ada Fullname", handle="ada"), ben)
    assert "Ada Fullname" in (await cem.says("/profile", Handle("ada"))).text
    assert (await cem.privately.says("/profile", Handle("ada"))).text.startswith(
        "ada has not finished"
    )


async def test_a_clock_waits_for_the_board_that_its_player_plays_on(club, ada, ben, far_ada):
    await far_ada.links(await link_code(ada))
    await club.start_match(ben, ada)
    await far_ada.says("/board")
    await club.bot.publisher.detach(far_ada.place.chat.platform)
    await ben.says("8/5 6/5")
    assert (await club.stored()).timer.deadline is None


async def test_a_forgotten_seeker_is_not_paired_again_with_the_one_they_stood_up(club, ada, ben):
    for seeker in (ada, ben, ada):
        await seeker.says("/find")
    answer = await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert "forgotten you" in answer.text
    assert "already looking" in (await ben.says("/find")).text
