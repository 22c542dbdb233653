"""`/export errors`, `/export xgids` and `/export sgf`."""

import asyncio
import io
import zipfile

import pytest

from chatbot.api import read_match, read_position
from chatbot.features.enabled import FEATURES
from chatbot.features.reviews import exporting
from chatbot.features.reviews.store import studies
from tests.features.accounts.test_accounts import link_code
from tests.features.coach.test_decks import anki, cards_in, import_deck  # noqa: F401
from tests.support.club import WORKER
from tests.support.engines import Meddling
from tests.support.games import match_file

DICE = [(3, 1), (6, 1), (4, 2), (5, 3), (6, 4)]


@pytest.fixture(autouse=True)
def _own_network(club):
    club.engines._has_bgsage = False


async def blunder(club, ada, ben, terms="", *, match=1, ends=True):
    """Ada blunders with 3-1 and 4-2, and Ben plays his 6-1 well."""
    await club.start_match(ada, ben, f"1 {terms}", [(2, 1), *DICE] if "tavla" in terms else DICE)
    for player, play in ((ada, "6/3 3/2"), (ben, "13/7 8/7"), (ada, "6/2 6/4")):
        await player.says(f"/move {play}")
        await player.says("/done")
    if ends:
        await ben.gives_up()
        await ada.says(f"/review {match}")


def listed(answer):
    return answer.screen.file.data.decode().splitlines()


def rolls(answer):
    return sorted(str(read_position(line).game.roll) for line in listed(answer))


@pytest.mark.long
async def test_the_deck_has_ones_own_errors_and_anki_imports_it_twice(club, ada, ben, anki):  # noqa: F811
    await blunder(club, ada, ben)
    for _ in range(2):
        answer = await ada.says("/export errors")
        import_deck(anki, answer.screen.file.data)
    assert (answer.screen.file.name, anki.card_count()) == ("sheshbesh-errors.apkg", 2)
    assert "2 cards" in answer.text
    xgids = listed(await ada.presses(answer, "My errors as XGIDs"))
    assert [card.note()["XGID"] for card in cards_in(anki)] == xgids
    assert "no errors of yours" in (await ben.says("/export errors")).text


@pytest.mark.long
async def test_the_deck_is_in_the_readers_language_and_theme(club, ada, ben, anki):  # noqa: F811
    def pictures(answer):
        return zipfile.ZipFile(io.BytesIO(answer.screen.file.data)).read("media")

    await blunder(club, ada, ben)
    classic = await ada.says("/export errors")
    await ada.says("/settings walnut")
    assert pictures(await ada.says("/export errors")) != pictures(classic)
    ada.language = "tr"
    import_deck(anki, (await ada.privately.sends("deck:0:0:")).screen.file.data)
    assert "nasıl" in cards_in(anki)[0].question()


@pytest.mark.long
async def test_errors_come_from_every_match_or_one_game_or_one_match(club, ada, ben):
    await blunder(club, ada, ben)
    await club.wait(60)
    await blunder(club, ada, ben, "tavla", match=2)
    await club.wait(60)
    await blunder(club, ada, ben, match=3)
    await club.restart()
    everything = await ada.says("/export xgids")
    assert [line.partition(" ")[2] for line in listed(everything)] == ["", "", "tavla", "tavla"]
    assert "does not name its game" in everything.text
    for words in ("xgids tavla", "2 xgids", "XGID #2", "errors xgids Tavla"):
        assert listed(await ada.says(f"/export {words}")) == listed(everything)[2:]
    assert "no errors of yours" in (await ada.says("/export xgids narde")).text
    one = await ada.says("/export xgids 1")
    assert one.buttons == {"My errors for Anki": "deck:1:0:"}


@pytest.mark.long
async def test_errors_that_one_file_cannot_hold_come_in_the_next(club, ada, ben, monkeypatch, anki):  # noqa: F811
    await blunder(club, ada, ben)
    monkeypatch.setattr(exporting, "MAX_CARDS", 2)
    assert "There are more" not in (await ada.says("/export errors")).text
    monkeypatch.setattr(exporting, "MAX_CARDS", 1)
    for words in ("", "1", "backgammon"):
        first = await ada.says(f"/export errors {words}")
        assert "1 card.\n" in first.text
        assert "one file holds 1" in first.text
        second = await ada.presses(first, "The next file")
        assert list(second.buttons) == ["My errors as XGIDs"]
        assert first.screen.file.name != second.screen.file.name
        for answer in (first, second):
            import_deck(anki, answer.screen.file.data)
        assert anki.card_count() == 2
        await club.wait(60)
    assert "no more errors" in (await ada.sends("deck:0:0:skip=2")).text


@pytest.mark.long
async def test_an_upload_gives_errors_while_it_is_claimed_and_once_however_often_it_came(club, ada):
    file = match_file(turns=8, names=("Zoë", "Yan"))
    review = await ada.uploads(file)
    assert "no errors of yours" in (await ada.says("/export xgids")).text
    claimed = await ada.presses(review, "I am Yan")
    xgids = listed(await ada.says("/export xgids"))
    assert {read_position(line).game.actor for line in xgids} == {1}
    await ada.presses(claimed, "That is not me")
    assert "no errors of yours" in (await ada.says("/export xgids")).text
    await ada.presses(await ada.uploads(file), "I am Yan")
    await ada.uploads(file + b"\n")
    assert listed(await ada.says("/export xgids")) == xgids


@pytest.mark.long
async def test_errors_follow_a_link_and_go_with_forget(club, ada):
    elsewhere = club.on_telegram("Ada", "77")
    await elsewhere.presses(
        await elsewhere.uploads(match_file(turns=8, names=("Z", "Y"))), "I am Y"
    )
    xgids = listed(await elsewhere.says("/export xgids"))
    await ada.privately.links(await link_code(elsewhere))
    assert listed(await ada.says("/export xgids")) == xgids
    asked = await ada.privately.says("/forget")
    await ada.privately.presses(asked, next(iter(asked.buttons)))
    assert "no errors of yours" in (await elsewhere.says("/export xgids")).text


async def test_an_old_error_is_withheld_while_a_rated_match_is_in_its_position(club, ada, ben):
    await blunder(club, ada, ben)
    await club.start_match(ada, ben, "1", DICE)
    for form in ("errors", "xgids 1"):
        assert "rated match has moved on: 1" in (await ada.says(f"/export {form}")).text
    assert rolls(await ada.says("/export xgids")) == ["4-2"]
    await ada.says("/move 8/5 6/5")
    await ada.says("/done")
    assert rolls(await ada.says("/export xgids")) == ["3-1", "4-2"]


@pytest.mark.parametrize(
    ("bound", "enough", "too_few", "said"),
    [("MAX_SEARCHED", 4, 1, "500 matches or 1 errors"), ("MAX_MATCHES", 2, 1, "1 matches or 5000")],
)
async def test_a_search_that_stops_at_a_limit_says_so(
    club, ada, ben, monkeypatch, bound, enough, too_few, said
):
    for match in (1, 2):
        await blunder(club, ada, ben, match=match)
    monkeypatch.setattr(exporting, bound, enough)
    assert "no further back" not in (await ada.says("/export xgids")).text
    monkeypatch.setattr(exporting, bound, too_few)
    answer = await ada.says("/export xgids")
    assert said in answer.text
    assert len(listed(answer)) == (1 if bound == "MAX_SEARCHED" else 2)
    assert said in (await ada.sends("xgids:0:0:skip=2")).text
    assert rolls(await ada.says("/export xgids 1")) == ["3-1", "4-2"]


async def test_no_file_comes_if_every_error_is_withheld(club, ada, ben, monkeypatch):
    await blunder(club, ada, ben)
    await club.start_match(ada, ben, "1", DICE)
    monkeypatch.setattr(exporting, "MAX_CARDS", 1)
    answer = await ada.says("/export errors")
    assert (answer.screen.file, "your rated match #2" in answer.text) == (None, True)


async def test_a_review_without_a_study_gives_the_errors_that_it_kept(club, ada, ben):
    await blunder(club, ada, ben)
    async with club.bot.manager.change() as change:
        await studies.remove(change.tx, ["1"])
    assert rolls(await ada.says("/export xgids")) == ["3-1", "4-2"]


async def test_a_running_match_gives_no_errors_and_an_ended_one_is_reviewed_first(club, ada, ben):
    await blunder(club, ada, ben, ends=False)
    assert "no errors of yours" in (await ada.says("/export xgids")).text
    assert "still running" in (await ada.says("/export errors 1")).text
    assert "still running" in (await ada.sends("xgids:1:0:")).text
    await ben.gives_up()
    assert rolls(await ada.says("/export xgids 1")) == ["3-1", "4-2"]
    assert "no error or blunder in match #1" in (await ben.says("/export xgids 1")).text


async def test_nobody_gets_anothers_errors(club, ada, ben, cem):
    await blunder(club, ada, ben)
    assert "only your own" in (await cem.says("/export errors 1")).text
    assert (await cem.privately.sends("xgids:1:0:")).screen.file is None
    assert "no errors of yours" in (await cem.sends("deck:0:0:")).text


async def test_a_player_has_one_deck_made_at_a_time_and_others_play_on(club, ada, ben, cem):
    await blunder(club, ada, ben)
    pool = club.engines.pool = Meddling(WORKER)
    pool.open.clear()
    first = asyncio.create_task(ada.says("/export errors"))
    await pool.asked.wait()
    assert "still gathering" in (await ada.says("/export errors")).text
    assert "to play" in (await club.start_match(ben, cem)).text
    pool.open.set()
    assert (await first).screen.file
    assert (await ada.says("/export errors")).screen.file


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "sheshbesh-1.mat"),
        ({"match": "1", "format": "mat"}, "sheshbesh-1.mat"),
        ({"format": "sgf"}, "sheshbesh-1.sgf"),
        ({"match": "#1", "format": "sgf"}, "sheshbesh-1.sgf"),
        ({"match": "1 .SGF"}, "sheshbesh-1.sgf"),
        ({"match": "errors"}, "sheshbesh-errors.apkg"),
        ({"match": "xgids backgammon"}, "sheshbesh-errors.txt"),
        ({"format": "xgids", "variant": "backgammon"}, "sheshbesh-errors.txt"),
    ],
)
async def test_discords_options_choose_the_form(club, ada, ben, options, name):
    await blunder(club, ada, ben)
    answer = await ada._answer(club.bot.router.command(ada.origin(), "export", options, None))
    assert answer.screen.file.name == name


async def test_a_matchs_file_has_buttons_for_the_other_forms(club, ada, ben):
    await blunder(club, ada, ben)
    mat = await ada.says("/export")
    assert list(mat.buttons) == ["As .sgf", "My errors for Anki", "My errors as XGIDs"]
    sgf = await ada.presses(mat, "As .sgf")
    assert sgf.screen == (await ada.says("/export 1 sgf")).screen
    assert read_match(sgf.screen.file.data).games == read_match(mat.screen.file.data).games
    assert (await ada.presses(sgf, "As .mat")).screen == mat.screen


async def test_the_sgf_of_a_running_match_has_no_seed(club, ada, ben):
    await blunder(club, ada, ben, ends=False)
    text, stored = (await ada.says("/export sgf")).screen.file.data.decode(), await club.stored()
    assert text.endswith(";PL[B]DI[53])\n")
    assert stored.seed.hex() not in text


async def test_narde_has_no_sgf(club, ada, ben):
    await club.start_match(ada, ben, "narde")
    assert "Use the .mat file" in (await ada.says("/export sgf")).text
    assert "As .sgf" not in (await ada.says("/export")).buttons


async def test_other_words_are_refused(club, ada, ben):
    await club.start_match(ada, ben)
    assert "Did you mean errors" in (await ada.says("/export erors")).text
    assert "by its number" in (await ada.says("/export sgf tavla")).text
    assert "I do not know" in (await ada.says("/export errors chess")).text


async def test_without_reviews_export_offers_only_its_own_forms(club, ada, ben):
    club.features = [each for each in FEATURES if "deck" not in each.buttons]
    await club.restart()
    await club.start_match(ada, ben)
    options = club.bot.router.commands["export"].options
    assert [(each.name, each.values) for each in options] == [
        ("match", ()),
        ("format", ("mat", "sgf")),
    ]
    assert list((await ada.says("/export")).buttons) == ["As .sgf"]
    assert "I do not know" in (await ada.says("/export errors")).text
