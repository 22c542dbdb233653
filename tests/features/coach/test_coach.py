import pytest

from chatbot.analysis.levels import Engine
from chatbot.api import Position, Roll, read_match, write_gnubg_id, write_xgid
from chatbot.engine.engines import Engines
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.formats.matchfiles import MAX_FILE_BYTES
from chatbot.messages.text import plain
from chatbot.render.sheets import WinChanceChart
from tests.support.club import WORKER
from tests.support.engines import Meddling
from tests.support.games import at, match_file

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


async def a_bad_start(club, ada, ben, terms=""):
    """Ada blunders with 3-1, Ben runs well with 6-5, and Ada gives up."""
    await club.start_match(ada, ben, terms)
    await ada.says("6/2")
    await ben.says("24/13")
    await ada.presses(await ada.says("/stop"), "Yes, give up the match")
    return club.last


@pytest.mark.long
async def test_a_hint_draws_the_best_play_and_a_button_makes_it(club, ada, ben):
    board = await club.start_match(ada, ben, "unrated")
    hint = await ada.says("/hint")
    assert hint.text.startswith("Best with 3-1: 8/5 6/5\n1. 8/5 6/5 +0.")
    assert "\n5. " in hint.text
    assert {(arrow.source, arrow.target) for arrow in hint.picture.arrows} == {(8, 5), (6, 5)}
    assert "not your turn" in (await ben.says("/hint")).text
    await ada.presses(hint, "Play 8/5 6/5")
    assert "Ada rolls 3-1: 17/20 19/20" in board.text


async def test_a_hint_judges_the_cube_from_either_side(club, ada, ben):
    await club.start_match(ada, ben, "session")
    await club.arrange(Position.of({5: 5, 6: 10}, {8: 5, 9: 9}), roll=None)
    assert (await ada.says("/hint")).text.startswith("Double, and it is a drop\n1. Double +1.000")
    await ada.says("/double")
    assert (await ben.says("/hint")).text.startswith("Drop\n1. Drop −1.000")


async def test_the_coach_is_silent_about_ones_own_rated_match(club, ada, ben, cem):
    await club.start_match(ada, ben)
    await ada.says("24/20")
    match = (await club.stored()).match
    after = next(iter(match.turn.plays))
    assert "no hints in a rated match" in (await ben.says("/hint")).text
    assert "secret until it ends" in (await ben.says("/review")).text
    for asked in (
        write_xgid(match),
        write_gnubg_id(match),
        write_xgid(at(match.game.position.flipped(), roll=Roll(2, 2), score=(1, 3)).match),
        write_xgid(at(after.flipped()).match),
    ):
        for player in (ada, ben.privately):
            assert "your rated match #1" in (await player.says(f"/analyse {asked}")).text
    assert "Best with 6-5" in (await cem.says(f"/analyse {write_xgid(match)}")).text


async def test_nor_can_a_running_rated_match_be_sent_as_a_file(club, ada, ben):
    file = match_file(turns=9)
    reached = read_match(file).games[0].decisions[-1].before.game
    await club.start_match(ada, ben)
    await club.arrange(reached.position, roll=reached.roll)
    assert "your rated match #1" in (await ada.uploads(file)).text


@pytest.mark.parametrize(
    "typed",
    [
        f"/analyse {OPENING}",
        f"/analyze `{OPENING}` ",
        f"/analyse Tavla {OPENING}",
        "/analyse 4HPwATDgc/ABMA:cIkFAAAAAAAA",
        "/analyse Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAA",
    ],
)
async def test_a_position_is_analysed_as_it_is_pasted(ada, typed):
    best = "8→5 6→5" if "Tavla" in typed else "8/5 6/5"
    assert (await ada.says(typed)).text.startswith(f"Best with 3-1: {best}")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "Give me a position"),
        ("the one from yesterday", "neither an XGID"),
        (OPENING.replace("E-C", "P-C"), "15 is the most"),
        (OPENING.replace(":0:10", ":31:10"), "need 25 points"),
        ("XGID=-a------------------------:0:0:1:31:0:0:0:0:10", "That game is over"),
    ],
)
async def test_what_cannot_be_analysed_is_refused_with_the_cause(ada, words, why):
    assert why in (await ada.says(f"/analyse {words}")).text


async def test_a_review_grades_both_and_pages_through_the_errors(club, ada, ben, cem):
    review = await cem.presses(await a_bad_start(club, ada, ben), "Review")
    assert "Ada: PR " in review.text
    assert "learning · luck +0." in review.text
    assert "Decisions 1: blunders 1, errors 0, doubtful 0" in review.text
    assert "Ben: PR 0.0, superb" in review.text
    assert isinstance(review.picture, WinChanceChart)
    assert review.picture.games[-1][-1] == 0
    error = await cem.presses(review, "Errors: Ada")
    assert "6/2 was a blunder" in error.text
    assert "Best was 8/5 6/5" in error.text
    assert len(error.picture.arrows) == 2
    played = await cem.presses(error, "Show what was played")
    assert [(arrow.source, arrow.target) for arrow in played.picture.arrows] == [(6, 2)]
    assert (await cem.presses(played, "Summary")).text == review.text
    assert "no match #1" in (await cem.privately.presses(review, "Errors: Ada")).text


async def test_a_match_is_judged_during_play_so_its_review_needs_no_engine(club, ada, ben):
    club.engines = Engines(pool := Meddling(WORKER))
    await club.restart()
    await club.start_match(ada, ben)
    await ada.says("6/2")
    await club.bot.services.get(Reviewer).judge_recent()
    assert len(club.sql("SELECT * FROM judgements")) == 1
    assert club.sql("SELECT * FROM puzzles") == club.sql("SELECT * FROM reviews") == []
    await club.restart()
    await ben.presses(await ben.says("/stop"), "Yes, give up the match")
    pool.broken = set(Engine)
    await club.bot.services.get(Reviewer).judge_recent()
    assert "blunders 1" in (await ada.says("/review")).text
    assert club.sql("SELECT * FROM judgements") == []


async def test_a_match_that_cannot_be_judged_holds_up_no_other(club, ada, ben, caplog):
    await a_bad_start(club, ada, ben)
    club.now += 1
    await a_bad_start(club, ada, ben)
    club.sql("UPDATE events SET data = '{}' WHERE match_id = 2 AND number = 3")
    await club.bot.services.get(Reviewer).judge_recent()
    assert "Match 2 cannot be reviewed" in caplog.text
    assert club.sql("SELECT match_id FROM reviews") == [(1,)]


async def test_a_match_without_a_play_has_nothing_to_review(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.presses(await ada.says("/stop"), "Yes, give up the match")
    assert "no play in it" in (await ada.presses(club.last, "Review")).text


async def test_a_profile_shows_the_trend_of_the_pr(club, ada, ben):
    for lost in (0.4, 0.2):
        await a_bad_start(club, ada, ben)
        performance = f'{{"lost": {lost}, "decisions": 20}}'
        club.sql("UPDATE seats SET performance = ? WHERE performance IS NULL", performance)
    profile = await ada.says("/profile")
    assert "PR 5.0 (very strong) in the last 1 reviewed match · 10.0 before that" in profile.text
    assert profile.picture.below.values == (10, 5)


@pytest.mark.long
async def test_a_file_is_reviewed_with_progress_and_only_once(club, ada, ben, monkeypatch):
    monkeypatch.setattr("chatbot.features.reviews.showing._FIRST_PROGRESS", 0)
    file = match_file(turns=6, names=("**Zoë**", "Ben"))
    review = await ada.uploads(file)
    assert "**Zoë**: PR " in review.text
    assert any("Reviewing the match: ▰▱" in plain(screen.text) for screen in club.outlet.screens)
    await club.restart()
    assert "Best was" in (await ben.presses(review, "Errors: Ben")).text
    club.engines = Engines(pool := Meddling(WORKER))
    await club.restart()
    assert (await ben.privately.uploads(file, text="")).text == review.text
    assert len(pool.jobs) == 1


async def test_a_file_that_is_too_large_is_never_downloaded(club, ada):
    assert "limit is 5 MB" in (await ada.uploads(b"", size=MAX_FILE_BYTES + 1)).text
    assert club.downloads == 0
    assert "limit is 5 MB" in (await ada.uploads(b" " * (MAX_FILE_BYTES + 1), size=10)).text
    assert "not a match file" in (await ada.uploads(b"Dear diary")).text


async def test_linking_keeps_puzzles_and_uploads_and_forgetting_deletes_them(club, ada, ben):
    await ada.presses(await a_bad_start(club, ada, ben), "Review")
    await ada.uploads(match_file(turns=2, names=("Zoë", "Ben")))
    other = club.on_telegram("Ada", "555")
    code = next(
        span.text for span in (await other.says("/link")).screen.text if "/link " in str(span)
    )
    await ada.privately.links(code.removeprefix("/link "))
    assert "From your match #1" in (await other.says("/puzzle")).text
    question = await other.says("/forget")
    await other.sends(next(iter(question.buttons.values())))
    assert club.sql("SELECT * FROM puzzles") == club.sql("SELECT * FROM uploads") == []
    assert "PR" in (await ben.says("/review")).text


async def test_nor_can_the_export_of_a_running_rated_match_be_reviewed(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("6/2")
    export = (await ben.says("/export")).screen.file.data
    for file in (export, export.replace(b"????", b"24/13")):
        assert "your rated match #1" in (await ben.uploads(file)).text
