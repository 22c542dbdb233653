"""Whole tournaments of each format, and how they are created and shown."""

import pytest

from chatbot.ranking.systems.swiss import Swiss
from chatbot.render.brackets import MOST_PLACES, MOST_ROUNDS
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
)


async def test_a_swiss_of_five_pairs_like_scores_and_gives_each_bye_once(club):
    players = await begin(club, "swiss rounds 3", 5)
    assert ("Round 1 of 3" in card_of(club).text, len(checks(club))) == (True, 2)
    for _ in range(3):
        await play_round(club, players)
    rows = await exported(players[4])
    assert [row["round"] for row in rows] == list("111222333")
    assert len({frozenset(each[:2]) for each in results(rows)}) == 9
    byes = [(row["player"], row["winner"]) for row in rows if not row["opponent"]]
    assert (len(set(byes)), byes[0]) == (3, ("P05", "P05"))
    assert results(rows)[3] == ("P01", "P02", "P01")
    assert "P01 wins the tournament.\n1. P01 3–0 (5)" in card_of(club).text
    assert card_of(club).picture.headings == ("Won–lost", "Buchholz")


async def test_the_rounds_of_a_swiss_are_capped_by_its_field(club):
    players = await begin(club, "swiss rounds 9", 4)
    assert "Round 1 of 3" in card_of(club).text
    for _ in range(3):
        await play_round(club, players)
    assert "P01 wins" in card_of(club).text


async def test_a_swiss_round_is_matched_while_others_can_write(club, monkeypatch):
    could_write, due = [], Swiss.due

    def watched(self, field):
        if pairings := due(self, field):
            club.sql("UPDATE heartbeats SET at = at")  # It would time out under the write lock.
            could_write.append(True)
        return pairings

    monkeypatch.setattr(Swiss, "due", watched)
    await play_round(club, await begin(club, "swiss", 4))
    assert could_write == [True, True]


async def test_a_restart_between_swiss_rounds_loses_no_round(club):
    players, card = await sign_up(club, "swiss", 4)
    await players[0].presses(card, "Start")
    await club.restart(after=60)
    await club.wait(1)
    assert checks(club) == [["P01", "P03"], ["P02", "P04"]]


async def test_double_elimination_takes_two_losses_and_may_replay_its_final(club):
    first, second, *_others = players = await begin(club, "double elimination 3 final 7", 4)
    for _ in range(3):
        await play_round(club, players)
    assert (checks(club), "7-point" in said(club, "Both press Ready")[-1].text) == (
        [["P01", "P02"]],
        True,
    )
    await play_round(club, players, absent=[first])
    assert (checks(club), "7-point" in said(club, "Both press Ready")[-1].text) == (
        [["P01", "P02"]],
        True,
    )
    await play_round(club, players, absent=[first])
    assert "P02 wins the tournament" in card_of(club).text
    assert club.sql("SELECT count(*) FROM pairings") == [(7,)]
    losers = await second.presses(card_of(club), "▶ 2/2")
    assert (losers.picture.title, losers.picture.columns[-1]) == ("After one loss", ("P02",))


async def test_early_losers_play_on_for_the_consolation(club):
    players = await begin(club, "consolation", 8)
    while checks(club):
        await play_round(club, players)
    assert "P01 wins the tournament.\nP03 wins the consolation." in card_of(club).text


@pytest.mark.parametrize("variant", ["backgammon", "nackgammon", "tavla", "narde"])
async def test_only_the_final_has_the_finals_length(club, variant):
    club.dice = None
    players = await begin(club, f"knockout {variant} 3 final 5", 3)
    for _ in range(2):
        await play_round(club, players)
    played = [(await club.stored(match)).terms.rules for match in (1, 2)]
    assert [(each.variant.name, each.length) for each in played] == [(variant, 3), (variant, 5)]


@pytest.mark.long
@pytest.mark.parametrize("format", ["knockout", "double", "consolation", "swiss", "roundrobin"])
async def test_every_one_of_128_is_on_a_page_that_a_phone_can_show(club, ada, format):
    mod, names = moderator(club), [f"G{number}" for number in range(128)]
    await mod.says(f"/tournament create {format} otb")
    await mod.says("/tournament add " + " ".join(f"guest {name}" for name in names))
    assert "full, at 128" in (await ada.says("/tournament join")).text
    await mod.says("/tournament start")
    await club.wait(1)
    page, seen = await ada.says("/tournament"), set()
    for _ in range(30):
        if format in ("swiss", "roundrobin"):
            seen.update(row.name for row in page.picture.rows)
        else:
            columns = page.picture.columns
            assert len(columns[0]) <= MOST_PLACES
            assert len(columns) <= MOST_ROUNDS + 1
            seen.update(columns[0])
        page = await ada.presses(page, next(label for label in page.buttons if "▶" in label))
    assert seen - {""} == set(names)
    assert len(said(club, "Play over the board")) == 6


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("swiss rounds 4 3 tavla", ["Tournament: Swiss", "Up to 4 rounds", "Tavla · 3-point"]),
        ("Swiss, 4 rounds, final:7", ["Up to 4 rounds · Final to 7"]),
        ("swiss 5 rounds 3 points", ["Up to 5 rounds", "3-point"]),
        ("isviçre 5 tur 3 yüz yüze", ["Up to 5 rounds · Over the board", "3-point"]),
        ("swiss rounds 99", ["Up to 30 rounds"]),
        ("isviçre 5 tur", ["Tournament: Swiss", "Up to 5 rounds"]),
        ("create “Final Start 2” double", ["Final Start 2\nTournament: Double elimination"]),
        ("create swiss name Tavla Night rounds 3", ["Tavla Night\n", "Backgammon", "Up to 3"]),
        ("create over the board ready 1h", ["1 hr to get ready · Over the board"]),
        (
            "swiss start friday 19:00 weekly 3",
            ["Fri 15 Jan, 19:00 (UTC), and then every", "3-point"],
        ),
        ("swiss every monday 7pm", ["Mon 18 Jan, 19:00 (UTC), and then every", "/admin timezone"]),
    ],
)
async def test_a_setup_is_read_in_any_order(club, ada, words, shown):
    assert await ada.says(f"/tournament {words}") is None
    assert [each for each in shown if each not in club.last.text] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("create swiss rounds", "rounds needs a number from 1 to 30"),
        ("create swiss rounds 0", "rounds needs a number"),
        ("create knockout rounds 3", "Only a Swiss"),
        ("create final 26", "final needs a number from 1 to 25"),
        ("create ready 2m", "ready needs a length of time from 10m"),
        ("create start someday", "cannot read that start"),
        ("create start today 07:00", "has passed"),
        ("create start 2030-01-01 19:00", "over a year away"),
        ("create weekly", "needs a day and a time"),
        ("create swiss Winter Cup", "put it in quotes"),
        ("create tavlla", "Did you mean tavla"),
        (f'create "{"x" * 41}"', "up to 40 letters"),
        ("jion", "Did you mean join"),
        ("join #7", "no event #7"),
        ("join", "no tournament open"),
        ("export", "no tournament open"),
    ],
)
async def test_bad_words_are_refused_with_their_cause(club, ada, words, cause):
    assert cause in (await ada.says(f"/tournament {words}")).text
    assert club.sql("SELECT * FROM tournaments") == []


async def test_an_export_keeps_names_as_text(club):
    players = [club.member(name) for name in ("=1+1", 'Şah, "Mat"', "@Жук")]
    await players[0].says('/tournament create "=cmd()"')
    for player in players:
        await player.says("/tournament join")
    await players[0].says("/tournament start")
    rows = await exported(members(club, 1)[0])
    assert results(rows) == [("'=1+1", "", "'=1+1"), ('Şah, "Mat"', "'@Жук", "")]
    assert [(row["event"], row["how"]) for row in rows] == [("'=cmd()", "bye"), ("'=cmd()", "")]
