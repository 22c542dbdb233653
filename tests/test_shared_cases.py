"""Cases whose answers come from other programs, tried through the command line, HTTP and a chat."""

import json
import re

import pytest

from chatbot.engine.engines import Engines
from chatbot.formats.matchfiles import read_match
from tests.server.test_analysis import api
from tests.support.club import WORKER
from tests.support.process import sheshbesh
from tests.support.shared import cases, shared


def answers(folder, *arguments, typed=()):
    output = sheshbesh(folder, *arguments, typed="\n".join(typed)).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.long
@pytest.mark.parametrize(("variant", "count"), [("backgammon", 2000), ("narde", 1221)])
def test_every_position_has_exactly_the_listed_plays(tmp_path, variant, count):
    listed = cases(f"{variant}-plays.jsonl")
    found = answers(
        tmp_path, "plays", "--variant", variant, typed=[case["xgid"] for case in listed]
    )
    assert len(found) >= count
    for case, answer in zip(listed, found, strict=True):
        assert sorted(play["after"] for play in answer["plays"]) == sorted(case["after"]), case
        assert answer["gnubg_id"] == case.get("gnubg_id", answer["gnubg_id"])


@pytest.mark.long
def test_the_gnubg_ids_give_the_same_positions(tmp_path):
    listed = cases("backgammon-plays.jsonl")
    found = answers(tmp_path, "plays", typed=[case["gnubg_id"] for case in listed])
    for case, answer in zip(listed, found, strict=True):
        assert answer["xgid"].split(":")[0] == case["xgid"].split(":")[0]
        assert sorted(play["after"] for play in answer["plays"]) == sorted(case["after"])


def test_every_typed_play_gives_the_listed_answer(tmp_path):
    rows = shared("typed-plays.tsv").read_text(encoding="utf-8").splitlines()
    listed = [row.split("\t") for row in rows if not row.startswith("#")]
    found = answers(tmp_path, "plays", typed=["\t".join(row[:2]) for row in listed])
    outcomes = [
        each["error"]["kind"] if "error" in each else each["plays"][0]["after"] for each in found
    ]
    assert outcomes == [row[2] for row in listed]


@pytest.mark.parametrize("folder", ["matches", "wild"])
def test_every_match_file_gives_the_listed_answer(tmp_path, folder):
    listed = cases(f"{folder}/expected.jsonl")
    found = answers(tmp_path, "check", *(shared(folder) / case["file"] for case in listed))
    for case, answer in zip(listed, found, strict=True):
        winners = [game["winner"] for game in answer["games"]]
        assert (answer["length"], winners) == (case["length"], case["winners"]), case
        assert bool(answer["illegal"]) == case["has_illegal_play"], answer
        assert not any("winner" in note["message"] for note in answer["notes"]), answer


@pytest.mark.long
async def test_every_wild_file_is_reviewed_by_the_command_and_in_a_chat(tmp_path, club, ada):
    club.engines = Engines(WORKER, wants_bgsage=False)
    await club.restart()
    files = [shared("wild") / case["file"] for case in cases("wild/expected.jsonl")]
    for file, answer in zip(files, answers(tmp_path, "review", "--no-bgsage", *files), strict=True):
        assert [player["name"] for player in answer["players"]] == ["Ada", "Ben"], answer
        assert "Ada: PR " in (await ada.uploads(file.read_bytes())).text, file


def pasted_ids(*, with_plays):
    """The last two cases have a play typed after the ID, which only `plays` judges."""
    listed = cases("wild/pasted-ids.jsonl")
    return listed if with_plays else listed[:-2]


def meant(case):
    return case.get("xgid") or case["error"]


def given(answer):
    return answer.get("xgid") or answer["error"]["kind"]


def test_every_pasted_id_gives_the_listed_answer_to_plays(tmp_path):
    rolled = [case for case in pasted_ids(with_plays=True) if ":00:" not in meant(case)]
    found = answers(tmp_path, "plays", *(case["text"] for case in rolled))
    assert list(map(given, found)) == list(map(meant, rolled))
    assert all(len(answer["plays"]) > 1 for answer in found if "plays" in answer)


def test_every_pasted_id_gives_the_listed_answer_to_analyse(tmp_path):
    listed = pasted_ids(with_plays=False)
    found = answers(tmp_path, "analyse", "--level", "medium", *(case["text"] for case in listed))
    assert list(map(given, found)) == list(map(meant, listed))
    assert all(answer["cube"]["available"] for answer in found if "cube" in answer)


async def test_every_pasted_id_gives_the_listed_answer_over_http():
    async with api() as ask:
        for case in pasted_ids(with_plays=False):
            for request in ({"data": case["text"]}, {"json": {"id": case["text"]}}):
                _status, answer = await ask("?level=medium", **request)
                assert given(answer) == meant(case), case


@pytest.mark.long
async def test_every_pasted_id_gives_the_listed_answer_in_a_chat(club, ada):
    for case in pasted_ids(with_plays=False):
        club.now += 60  # The flood limit counts commands by the minute.
        reply = await ada.says(f"/analyse {case['text']}")
        if "xgid" in case:
            plain = await ada.says(f"/analyse {case['xgid']}")
            assert "Judged by" in reply.text, case
            assert (reply.text, reply.picture) == (plain.text, plain.picture), case
        else:
            refusal = "15 is the most" if case["error"] == "impossible" else "XGID"
            assert (refusal in reply.text, reply.picture) == (True, None), case


RESAVED = {
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text),
    "single spaces": lambda text: re.sub(" +", " ", text),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "tabs": lambda text: re.sub("  +", "\t", text),
    "tab stops": lambda text: text.replace(" " * 8, "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "stripped": lambda text: re.sub(r"(?m)^ +| +$", "", text),
    "indented": lambda text: re.sub(r"(?m)^", " " * 20, text),
}


def gist(replay):
    illegal = [(found.game, found.entry.row, found.entry.seat) for found in replay.illegal]
    return replay.rules, replay.players, replay.games, illegal


@pytest.mark.parametrize("how", RESAVED)
def test_the_match_files_read_the_same_however_they_are_saved(how):
    for case in cases("matches/expected.jsonl"):
        text = (shared("matches") / case["file"]).read_text(encoding="utf-8")
        again = read_match(RESAVED[how](text).encode())
        assert gist(again) == gist(read_match(text.encode())), case["file"]


@pytest.mark.parametrize("how", RESAVED)
def test_a_wild_file_that_is_saved_again_keeps_its_winners_or_has_a_note(how):
    for case in cases("wild/expected.jsonl"):
        text = (shared("wild") / case["file"]).read_text(encoding="utf-8")
        replay = read_match(RESAVED[how](text).encode())
        noted = {note.game for note in replay.oddities}
        assert replay.illegal == [], case
        for number, (game, winner) in enumerate(zip(replay.games, case["winners"], strict=True), 1):
            assert game.winner == winner or number in noted, case
