import json

import pytest
from PIL import Image

from chatbot.api import BACKGAMMON
from chatbot.cli import files, positions
from tests.formats.test_matchfiles import MATCH
from tests.support.games import match_file
from tests.support.process import sheshbesh

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_plays_answers_each_line_and_goes_on_after_a_bad_one(tmp_path):
    lines = [
        f"\ufeff{START}\t8-5, 6-5",
        "",
        f"{START.replace(':1:31', ':-1:31')}\t8/5 6/5",
        f"{START}  17/20 19/20",
        "4HPwATDgc/ABMA:cIkFAAAAAAAE;hello",
        START.replace("31", "71"),
        START.replace("31", "00"),
        START,
    ]
    result = sheshbesh(tmp_path, "plays", typed="\r\n".join(lines))
    first, flipped, *errors, last = answers(result)
    assert result.returncode == 1
    assert first == {
        "xgid": START,
        "gnubg_id": "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "plays": [{"notation": "8/5 6/5", "after": "-b---BD-B---eE---c-e----B-"}],
    }
    assert flipped["plays"][0]["after"] == "-b----E-C---eE---b-db---B-"
    kinds = [error["error"]["kind"] for error in errors]
    assert kinds == ["illegal", "unreadable", "impossible", "unreadable"]
    assert errors[0]["error"]["message"].endswith("Did you mean 8/5 6/5?")
    assert len(last["plays"]) == 16


def test_plays_takes_arguments_and_a_variant(tmp_path):
    start = "XGID=------------o-----------O-:0:0:1:66:0:0:0:0:10"
    result = sheshbesh(tmp_path, "plays", "--variant", "Narde", start)
    assert (result.returncode, answers(result)[0]["plays"][0]["notation"]) == (0, "24/18(2)")


def test_check_answers_for_each_file(tmp_path):
    (tmp_path / "good.mat").write_text(MATCH.replace("64: 24/14", "63: 24/14"), encoding="utf-8")
    (tmp_path / "hyper.mat").write_text(f'; [Variation "Hyper"]\n{MATCH}', encoding="utf-8")
    result = sheshbesh(tmp_path, "check", "missing.mat", "hyper.mat", "good.mat")
    missing, hyper, good = answers(result)
    assert (result.returncode, missing["error"]["kind"], hyper["error"]["kind"]) == (
        1,
        "file",
        "variant",
    )
    assert good["games"] == [{"winner": 1, "points": 1}, {"winner": 0, "points": 4}]
    assert (good["file"], good["length"], good["players"]) == ("good.mat", 5, ["Zoë van 3", "Ben"])
    assert good["illegal"] == [
        {
            "game": 1,
            "move": 2,
            "player": 0,
            "roll": "6-3",
            "play": "24/14",
            "message": "That does not fit your roll, 6-3.",
        }
    ]


def test_on_a_terminal_the_answers_are_for_people(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    (tmp_path / "a.mat").write_text(
        MATCH.replace("64: 24", "63: 24").replace("Ben", "B\x1ben"), encoding="utf-8"
    )
    files.check([str(tmp_path / "a.mat")], BACKGAMMON)
    positions.plays([f"{START}\t24/20"], BACKGAMMON)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  Game 1: Ben wins 1",
        "    Illegal, move 2, Zoë van 3, 6-3 24/14: That does not fit your roll, 6-3.",
        "  Game 2: Zoë van 3 wins 4",
        START,
        "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "  24/20",
    ]


def test_render_makes_the_folder_and_a_picture_for_each_good_line(tmp_path):
    result = sheshbesh(
        tmp_path, "render", "--out", "new/boards", typed=f"{START}\nnonsense\n{START}"
    )
    first, bad, third = answers(result)
    assert (result.returncode, bad["error"]["kind"]) == (1, "unreadable")
    assert (first, third) == ({"file": "new/boards/0001.png"}, {"file": "new/boards/0003.png"})
    assert Image.open(tmp_path / first["file"]).size == (1024, 840)


def test_analyse_gives_the_levels_choice_first_or_the_cube(tmp_path):
    start = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
    shut_out = "XGID=-------------------bbbbbbA:0:0:1:66:0:0:0:0:10"
    typed = "\n".join([start.format(31), start.format("00"), "nonsense", shut_out])
    done = sheshbesh(tmp_path, "analyse", "--level", "hard", typed=typed)
    plays, cube, error, passing = map(json.loads, done.stdout.splitlines())
    assert (plays["engine"], len(plays["plays"])) == ("lookahead", 16)
    assert plays["plays"][0]["notation"] == "8/5 6/5"
    assert plays["plays"][0]["after"] == "-b---BD-B---eE---c-e----B-"
    equities = [play["equity"] for play in plays["plays"]]
    assert equities == sorted(equities, reverse=True)
    assert (cube["cube"]["action"], cube["cube"]["take"]) == ("no_double", True)
    assert (error["error"]["kind"], passing["plays"], done.returncode) == ("unreadable", [], 1)


@pytest.mark.long
def test_review_grades_the_left_column_first(tmp_path):
    (tmp_path / "a.mat").write_bytes(match_file(turns=6))
    done = sheshbesh(tmp_path, "review", "a.mat", "missing.mat")
    review, missing = map(json.loads, done.stdout.splitlines())
    assert [(each["name"], each["decisions"]) for each in review["players"]] == [
        ("Ada", 3),
        ("Ben", 3),
    ]
    losses = [error["loss"] for error in review["errors"]]
    assert losses == sorted(losses, reverse=True) != []
    lost = sum(error["loss"] for error in review["errors"] if error["player"] == 0)
    assert review["players"][0]["pr"] == pytest.approx(500 * lost / 3, abs=10)
    assert (missing["error"]["kind"], done.stderr) == ("file", "")
