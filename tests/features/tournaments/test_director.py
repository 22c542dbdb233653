"""What a director can do, and that nobody else can."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from chatbot.people.store import guests
from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.tournaments.events import (
    begin,
    card_of,
    checks,
    exported,
    members,
    moderator,
    play_round,
    results,
    said,
    sign_up,
    two_finished,
)

ACTS = [
    "start",
    "start friday 19:00",
    "cancel",
    "add guest Zed",
    "remove P03",
    "replace P03 guest Zed",
    "seed P02",
    "extend 1h",
    "pause",
    "resume",
    "replay P01 P03",
    "result P02",
    "result nobody P02",
]


@pytest.mark.parametrize("command", ["/tournament", "/league", "/ladder"])
async def test_each_act_is_refused_to_a_member_and_to_a_barred_creator(club, command):
    players = members(club, 4)
    await players[0].says(f"{command} create")
    for player in players:
        await player.says(f"{command} join")
    await players[0].says(f"{command} start")
    await moderator(club).says("/admin bar", players[0])
    before = club.dump()
    acts = ACTS[2 * (command == "/ladder") :] + ["end"] * (command != "/tournament")
    for act in acts + ["next"] * (command == "/league"):
        for member in (players[1], players[1].privately):
            assert "creator or a moderator" in (await member.says(f"{command} {act}")).text, act
        assert "barred" in (await players[0].says(f"{command} {act}")).text, act
    assert club.sql.dump(besides=["receipts"]) == before


async def test_a_swiss_takes_a_latecomer_from_the_next_round_and_no_more_pairs_a_dropout(club, ada):
    players = await begin(club, "swiss rounds 3", 4)
    await players[0].says("/tournament add", ada)
    await players[0].says("/tournament remove P04")
    assert checks(club) == [["P01", "P03"]]
    await play_round(club, players)
    assert checks(club) == [["P01", "P02"], ["Ada", "P03"]]
    await play_round(club, [*players, ada])
    assert "no place left" in (await players[0].says("/tournament add guest Zed")).text


async def test_a_latecomer_takes_a_bye_in_a_bracket_until_none_is_left(club, ada, ben):
    players = await begin(club, "knockout", 3)
    await play_round(club, players)
    await players[0].says("/tournament add", ada)
    assert checks(club) == [["Ada", "P01"]]
    assert "no place left" in (await players[0].says("/tournament add", ben)).text


async def test_a_latecomer_meets_everybody_in_a_round_robin(club, ada):
    players = await begin(club, "roundrobin", 3)
    await play_round(club, players)
    await players[0].says("/tournament add", ada)
    while checks(club):
        await play_round(club, [*players, ada])
    assert len({frozenset(row[:2]) for row in results(await exported(ada))}) == 6


async def test_a_substitute_takes_over_a_place_and_its_ready_check(club, ada, ben):
    players = await begin(club, "knockout", 2)
    await ada.says("/challenge")
    await players[0].says("/tournament replace P02 with Ada")
    assert checks(club) == [["Ada", "P01"]]
    for player in (ada, players[0]):
        await player.sends(said(club, "Both press Ready")[-1].buttons["Ready"])
    refusal = await players[0].says("/tournament replace Ada", ben)
    assert "Match #3 is being played" in refusal.text


async def test_seeds_by_hand_come_before_ratings(club):
    players, card = await sign_up(club, "knockout", 4)
    await players[0].says("/tournament seed P04, P03")
    await players[0].presses(card, "Start")
    assert card_of(club).picture.columns[0] == ("P04", "P02", "P03", "P01")
    assert "already begun" in (await players[0].says("/tournament seed P01")).text


async def test_more_time_is_given_to_one_pairing_or_to_all(club):
    players = await begin(club, "knockout", 4)
    await players[0].says("/tournament extend 20m")
    await players[0].says("/tournament extend P02 1 hour")
    await club.wait(29 * MINUTE)
    assert len(checks(club)) == 2
    await club.wait(HOUR - 1)
    assert checks(club) == [["P02", "P03"]]
    assert "needs a length of time" in (await players[0].says("/tournament extend soon")).text


async def test_a_pause_stops_ready_checks_and_rounds_but_not_matches(club):
    players = await begin(club, "knockout", 4)
    for player in (players[0], players[3]):
        await player.says("/accept")
    await players[0].says("/tournament pause")
    await players[3].gives_up()
    await club.restart(after=HOUR)
    await club.wait(DAY)
    assert (checks(club), "paused" in (await players[1].says("/tournament")).text) == ([], True)
    await players[0].says("/tournament resume")
    await play_round(club, players)
    assert checks(club) == [["P01", "P02"]]


async def test_a_corrected_result_sends_the_right_player_on(club):
    players = await begin(club, "knockout", 4)
    await play_round(club, players)
    ratings = club.sql("SELECT * FROM ratings")
    await players[0].says("/tournament result P03 beat P02")
    assert (checks(club), club.sql("SELECT * FROM ratings")) == ([["P01", "P03"]], ratings)
    assert "already the result" in (await players[0].says("/tournament result P03 P02")).text
    await play_round(club, players)
    refusal = await players[0].says("/tournament result P02 P03")
    assert "follows from that result: P01 – P03" in refusal.text
    await players[0].says("/tournament replay P01 P03")
    await players[0].says("/tournament result P02 P03")
    await players[0].says("/tournament result P02")
    assert "P02 wins the tournament" in card_of(club).text


async def test_a_correction_in_a_swiss_changes_the_table_and_keeps_the_rounds(club):
    players = await begin(club, "swiss rounds 2", 4)
    await play_round(club, players)
    await players[0].says("/tournament result P04 P02")
    assert checks(club) == [["P01", "P02"], ["P03", "P04"]]
    assert "2. P04 1–0" in (await players[1].says("/tournament")).text


async def test_a_result_that_was_set_outlasts_the_match_that_was_running(club):
    players = await begin(club, "roundrobin", 2)
    for player in players:
        await player.says("/accept")
    await players[0].says("/tournament result P02")
    await players[1].gives_up()
    assert results(await exported(players[0])) == [("P01", "P02", "P02")]


async def test_every_act_is_announced_and_can_be_read_in_the_log(club, ada):
    await sign_up(club, "roundrobin", 4)
    acts = {
        "add guest Zed guest Yan": "Added: Zed, Yan.",
        "remove Yan": "Removed: Yan.",
        "replace Zed guest Xi": "Xi takes the place of Zed.",
        "seed P02 P01": "in this order: P02, P01.",
        "start tomorrow 19:00": "set for Sat 16 Jan, 19:00",
        "start": "The event has begun.",
        "extend 5m": "More time to play: 5 min.",
        "pause": "paused.",
        "resume": "goes on.",
        "result P03": "Result set: P03 beat",
        "result nobody P03": "neither P03 nor",
        "replay P03": "will play again.",
        "cancel": "was cancelled.",
    }
    mod = moderator(club)
    for act, sentence in acts.items():
        assert await mod.says(f"/tournament {act}") is None, act
        assert act == "start" or "Director: Mod." in said(club, sentence)[-1].text
    page = await ada.says("/tournament log")
    text = page.text
    while "Older" in page.buttons:
        page = await ada.presses(page, "Older")
        text += page.text
    places = [text.index(sentence) for sentence in acts.values()]
    assert (places, text.count("Director: Mod.")) == (sorted(places, reverse=True), len(acts))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        ("add", "Name the players"),
        ("add Nemo", "do not know Nemo"),
        ("add P02", "P02 is already in"),
        ("remove guest Zed", "Zed is not in"),
        ("replace P02", "Name the players"),
        ("replace P02 P03", "P03 is already in"),
        ("result P01 P02", "no such pairing"),
        ("replay P01", "no result yet"),
        ("resume", "not paused"),
        ("start", "already begun"),
    ],
)
async def test_a_mistaken_act_names_its_cause_and_changes_nothing(club, act, cause):
    players = await begin(club, "knockout", 4)
    before = club.dump()
    assert cause in (await players[0].says(f"/tournament {act}")).text
    assert club.dump() == before


async def test_barred_and_forgotten_players_cannot_be_added(club, ben):
    players, _card = await sign_up(club, "", 2)
    await ben.says("/challenge")
    await moderator(club).says("/admin bar", players[1])
    await ben.presses(await ben.says("/forget"), "Yes, forget me")
    assert "has barred P02" in (await players[0].says("/tournament add", players[1])).text
    assert "to forget them" in (await players[0].says("/tournament add Player 3")).text


async def test_a_creator_cannot_flood_the_chat_with_ready_checks(club):
    players = await begin(club, "knockout", 2)
    for _ in range(9):
        await players[0].says("/tournament pause")
        await players[0].says("/tournament resume")
    assert "a lot of changes" in (await players[0].says("/tournament pause")).text
    assert await replace(players[0], moderates=True).says("/tournament pause") is None


@pytest.mark.long
@pytest.mark.parametrize("format", ["knockout", "double", "consolation", "swiss", "roundrobin"])
@pytest.mark.parametrize("seed", range(2))
async def test_a_tournament_ends_whatever_its_director_does(club, format, seed):
    chance, mod = random.Random(seed), moderator(club)
    names = [f"P{number:02}" for number in range(1, 10)]
    for player in members(club, 9)[6:]:
        await player.says("/challenge")
    await begin(club, format, 6)
    acts = ["result"] * 8 + [
        "replay",
        "replay",
        "add",
        "remove",
        "replace",
        "pause",
        "resume",
        "resume",
    ]
    for _ in range(80):
        act, named = chance.choice(acts), chance.sample(names, 2)
        count = {"replace": 2, "pause": 0, "resume": 0}.get(act, 1)
        await mod.says(" ".join(["/tournament", act, *named[:count]]))
        await club.wait(1)
        offered = "SELECT id FROM matches WHERE status = 'offered' AND offer = 'round'"
        paired = "SELECT match_id FROM pairings WHERE NOT decided AND match_id IS NOT NULL"
        assert sorted(club.sql(offered)) == sorted(club.sql(paired))
    await mod.says("/tournament resume")
    await club.wait(DAY)
    assert club.sql("SELECT stage FROM tournaments") == [("finished",)]
    rows = await exported(mod)
    in_round = Counter((row["round"], row[side]) for row in rows for side in ("player", "opponent"))
    assert {count for (_round, name), count in in_round.items() if name} == {1}


async def test_a_correction_after_the_end_goes_to_the_latest_tournament(club):
    p1, _p2 = await two_finished(club, "/tournament")
    await p1.says("/tournament result P02 P01")
    assert club.sql("SELECT tournament_id FROM event_log WHERE act = 'corrected'") == [(2,)]


async def test_removing_both_finalists_crowns_neither(club):
    p1, _p2 = await begin(club, "", 2)
    await p1.says("/tournament remove P01 P02")
    assert [m.text for m in said(club, "wins the tournament")] == []


async def test_two_missed_rounds_in_a_row_put_a_player_out_until_they_are_added_again(club):
    players = await begin(club, "roundrobin", 6)
    for _ in range(2):
        await play_round(club, players, absent=players[5:])
    assert (len(said(club, "P06 missed two rounds")), len(checks(club))) == (1, 2)
    await players[0].says("/tournament add P06")
    await play_round(club, players)
    assert len(checks(club)) == 3


async def test_members_can_name_only_half_of_a_clubs_guests(club, ada, monkeypatch):
    monkeypatch.setattr(guests, "MOST", 4)
    await ada.says("/tournament create")
    await ada.says("/tournament add guest One guest Two")
    assert "Only a moderator can name more" in (await ada.says("/tournament add guest Three")).text
    assert await moderator(club).says("/tournament add guest Three guest Four") is None
    assert "which is the most" in (await moderator(club).says("/tournament add guest Five")).text


async def test_a_new_event_does_not_renew_a_creators_limit(club, ada):
    everybody = " ".join(f"guest G{number}" for number in range(100))
    for _ in range(3):
        await ada.says("/tournament create")
        await ada.says(f"/tournament add {everybody}")
        await moderator(club).says("/tournament cancel")
    await ada.says("/tournament create")
    assert "a lot of changes" in (await ada.says("/tournament add G1")).text
