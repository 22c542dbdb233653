"""Cases whose answers come from other programs, tried through the command line."""

import json
import re

import pytest

from chatbot.formats.matchfiles import read_match
from tests.support.process import sheshbesh
from tests.support.shared import cases, shared


def answers(folder, *arguments, typed=()):
    output = sheshbesh(folder, *arguments, typed="\n".join(typed)).stdout
    return [json.loads(line) for line in output.splitlines()]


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


def test_every_match_file_gives_the_listed_answer(tmp_path):
    listed = cases("matches/expected.jsonl")
    found = answers(tmp_path, "check", *(shared("matches") / case["file"] for case in listed))
    for case, answer in zip(listed, found, strict=True):
        winners = [game["winner"] for game in answer["games"]]
        assert (answer["length"], winners) == (case["length"], case["winners"]), case
        assert bool(answer["illegal"]) == case["has_illegal_play"], answer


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
