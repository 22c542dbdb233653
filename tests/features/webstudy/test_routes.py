"""What a study's page is sent, and how a tried play is judged."""

import aiohttp
import pytest

from benchmarks.pages.page import compressed_size
from chatbot.analysis.options import Option
from chatbot.features.webstudy.trying import with_play
from chatbot.rules.seats import Seat
from tests.features.webstudy.studies import BAD_DOUBLE, BAD_DROP, BAD_PLAY, BEST, UNLISTED
from tests.support.judgements import EVEN, judged
from tests.support.pages import words_of


async def test_the_overview_marks_each_decision_and_has_the_chats_figures(study, ada):
    overview = await study.get("overview")
    marks = [(seat, grade) for _game, seat, grade, _chance in overview["marks"]]
    assert marks == [(0, "blunder"), (1, ""), (0, "blunder"), (1, "blunder")]
    figures, summary = {name: row for name, *row in overview["figures"]}, await ada.says("/review")
    assert f"Ada: PR {figures['PR'][0]}," in summary.text
    checker, cube = figures["PR, checker play"][0], figures["PR, cube"][0]
    assert f"Checker play PR {checker} · cube PR {cube}" in summary.text


async def test_each_error_has_the_loss_and_the_reason_that_the_chat_gives(study, ada):
    for index, question, played, best in [
        (BAD_PLAY, "Ada to play 3-1", "24→23, 6→3", "8→5, 6→5"),
        (BAD_DOUBLE, "Ada: double or roll?", "Double", "No double"),
        (BAD_DROP, "Ben: take or drop?", "Drop", "Take"),
    ]:
        decision = await study.get(index)
        first, chosen = decision["options"][0], decision["options"][decision["played"]]
        assert words_of(decision["question"]) == question
        assert (first["label"], first["verdict"], first["reason"]) == (best, "Best", [])
        assert (chosen["label"], chosen["verdict"]) == (played, "Blunder")
        assert decision["canTry"] == (index == BAD_PLAY)
        in_chat = (await ada.sends(f"study:0:0:1 {index} all")).text
        assert f"it cost {chosen['loss']}." in in_chat
        assert chosen["reason"]
        assert words_of(chosen["reason"]) in in_chat


async def test_the_query_chooses_the_language_and_notation(study):
    best = (await study.get("0", language="ru", plays="notation"))["options"][0]
    assert (best["label"], best["verdict"]) == ("8/5 6/5", "Лучший выбор")
    asked = {"params": {"language": "xx", "plays": "?"}, "headers": {"Accept-Language": "tr"}}
    assert (await study.ask("overview", **asked))[1]["language"] == "tr"


async def test_a_tried_play_is_judged_and_nothing_is_stored(web, study):
    before, listed = web.dump(), await study.get("0")
    assert await study.tries(BEST[::-1]) == (200, {"option": listed["options"][0], "listedAt": 0})
    status, tried = await study.tries(UNLISTED[0])
    option = tried["option"]
    assert (status, tried["listedAt"]) == (200, None)
    assert (option["label"], option["verdict"]) == ("6→2", "Blunder")
    assert 0.15 < float(option["loss"]) < 0.6
    assert option["reason"]
    assert await study.get("0") == listed
    assert web.dump() == before


@pytest.mark.parametrize(("equity", "loss"), [(0.2, 0.3), (0.6, 0)])
def test_a_tried_play_is_measured_against_the_best_of_its_own_search(equity, loss):
    stored = judged(Seat.FIRST, 0.1).analysis
    play = list(stored.match.turn.plays.values())[-1]
    fresh = stored._replace(options=(stored.best._replace(equity=0.5), Option(play, equity, EVEN)))
    joined = with_play(stored, fresh, play)
    assert joined.options[:2] == stored.options
    assert joined.loss(play) == pytest.approx(loss)


async def test_a_bad_request_is_told_what_is_wrong(study):
    padded = b'{"steps": [[8, 3], [6, 1]]}' + b" " * 1024
    for body in (b"", b"\xff", b"[]", b'{"steps": [["8", 3]]}', b"[" * 1000, padded):
        status, data = await study.ask("0/try", "POST", data=body)
        assert (status, data["refused"][:19]) == (400, "Send a play as JSON"), body
    for steps in ([], [[8, 3]], [[7, 3], [6, 1]], [[-1, 3]], [[10**30, 0]], [*BEST, [6, 1]]):
        status, data = await study.tries(steps)
        assert (status, list(data)) == (400, ["refused"]), steps
    for status, data in (await study.tries(BEST, BAD_DOUBLE), await study.ask(f"{BAD_DROP}/steps")):
        assert (status, "no play to try" in data["refused"]) == (400, True)
    assert await study.ask("4") == (404, {"refused": "This match has no such decision."})


async def test_a_review_from_before_studies_says_so(web, study):
    web.sql("DELETE FROM studies")
    assert "Only the worst errors" in (await study.ask("overview"))[1]["refused"]


async def test_answers_are_not_cached_and_have_the_boards_policy(web, study):
    async with aiohttp.ClientSession() as session:
        addresses = f"{web.address}/table/", study.link, f"{study.address}/0"
        board, page, data = [(await session.get(each)).headers for each in addresses]
    for name in ("Content-Security-Policy", "Referrer-Policy", "X-Robots-Tag"):
        assert board[name] == page[name] == data[name]
    assert data["Cache-Control"] == "no-store"


@pytest.mark.parametrize("page", ["/table/", "/table/study/"])
async def test_each_page_stays_small(web, page):
    async with aiohttp.ClientSession(web.address, raise_for_status=True) as session:
        _files, size = await compressed_size(session, page)
    assert 10_000 < size < 40_000
