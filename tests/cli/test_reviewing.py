"""`sheshbesh review` and `analyse`, given files, folders and archives."""

import json
import os
import zipfile

import pytest
from typer.testing import CliRunner

from chatbot import cli
from chatbot.analysis.topics import CUBE_TOPICS
from chatbot.api import NARDE, TAVLA, Pair, Roll, Ruleset, write_mat
from chatbot.cli import inputs, reviewing
from chatbot.formats.xgid_lists import write_xgid_list
from tests.features.coach.test_decks import anki, cards_in, import_deck  # noqa: F401
from tests.formats.test_pasted import CLIPBOARDS
from tests.formats.test_xgp import BOARD, xgp_file
from tests.support.games import at, match_file, random_match
from tests.support.process import sheshbesh


def run(folder, *arguments, typed=""):
    done = sheshbesh(folder, *arguments, typed=typed, USE_BGSAGE="false")
    return done, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """A random match's report and deck. The match is given twice, under other names."""
    folder = tmp_path_factory.mktemp("reviewed")
    *_, last = random_match(Ruleset(length=3), 1, resigns=0)
    for file, names in (("a.mat", Pair("Ada", "Ben")), ("b.mat", Pair("Cem", "Dan"))):
        (folder / file).write_text(write_mat(last.match.rules, names, last.events))
    done, (report, _again) = run(folder, "review", "a.mat", "b.mat", "--anki", "deck.apkg")
    assert done.returncode == 0
    return report, (folder / "deck.apkg").read_bytes()


@pytest.mark.long
@pytest.mark.parametrize("seat", [0, 1])
def test_each_pr_can_be_recomputed_from_the_decisions(reviewed, seat):
    report, _deck = reviewed
    player = report["players"][seat]
    counted = [each for each in report["decisions"] if each["player"] == seat and each["counts"]]
    for prefix, kinds in (("", "checker cube"), ("checker_", "checker"), ("cube_", "cube")):
        losses = [each["loss"] for each in counted if each["kind"] in kinds]
        assert len(losses) == player[f"{prefix}decisions"] > 0
        assert player[f"{prefix}pr"] == pytest.approx(500 * sum(losses) / len(losses), abs=0.03)
    wrong = [each["played"] for each in counted if "why" in each]
    assert [player[f"{topic}s"] for topic in CUBE_TOPICS] == [
        wrong.count(action) for action in ("no_double", "double", "take", "drop")
    ]


@pytest.mark.long
def test_every_decision_is_listed_with_its_candidates_and_every_mistake_with_a_reason(reviewed):
    report, _deck = reviewed
    keys = {"player", "game", "turn", "kind", "xgid", "counts", "played", "loss", "candidates"}
    for each in report["decisions"]:
        assert each.keys() - {"why"} == keys
        assert bool(each.get("why")) == (each["counts"] and each["loss"] >= 0.02)
        equities = {option["notation"]: option["equity"] for option in each["candidates"]}
        lost = each["candidates"][0]["equity"] - equities[each["played"]]
        assert each["loss"] == pytest.approx(lost, abs=0.0002)
        assert all(("after" in o) == (each["kind"] == "checker") for o in each["candidates"])
    assert {each["kind"] for each in report["decisions"] if not each["counts"]} == {
        "checker",
        "cube",
    }
    assert all(error["why"] for error in report["errors"])
    assert sum(player["without_luck"] for player in report["players"]) == pytest.approx(1)


@pytest.mark.long
def test_the_deck_has_every_error_once_and_no_doubtful_play(reviewed, anki):  # noqa: F811
    report, deck = reviewed
    errors = [each for each in report["decisions"] if each["counts"] and each["loss"] >= 0.04]
    assert len(errors) > len([each for each in report["errors"] if each["loss"] >= 0.04])
    for _ in range(2):
        import_deck(anki, deck)
    assert [card.note()["XGID"] for card in cards_in(anki)] == [each["xgid"] for each in errors]


@pytest.mark.long
def test_a_terminal_shows_the_new_figures_and_the_reasons(reviewed):
    report, _deck = reviewed
    text, ada = reviewing._format_report(report), report["players"][0]
    assert f"Checker play: PR {ada['checker_pr']:.1f} over {ada['checker_decisions']}" in text
    assert f"Cube: PR {ada['cube_pr']:.1f}" in text
    assert "Cube errors: " in text
    assert "to win the match" in text
    assert report["errors"][0]["why"] in " ".join(text.split())


@pytest.mark.long
def test_folders_and_archives_are_reviewed_in_order_past_their_bad_files(tmp_path):
    match = match_file(turns=2)
    for name in ("in/b.MAT", "in/a/z.txt", "in/a.mat", "in/._a.mat", "in/.git/x.txt", "in/p.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(b"notes" if name == "in/a.mat" else match)
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    (tmp_path / "p.xgp").write_bytes(xgp_file(dice=(4, 1)))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("2.mat", match)
        archive.writestr("1.mat", "notes")
    with zipfile.ZipFile(tmp_path / "in/c.zip", "w") as archive:
        archive.writestr("3.mat", match)
    done, reports = run(tmp_path, "review", "in", "empty", "cut.zip", "all.zip", "p.xgp")
    assert [(each["file"], each.get("error", {}).get("kind")) for each in reports] == [
        (os.path.normpath("in/a/z.txt"), None),
        (os.path.normpath("in/a.mat"), "unreadable"),
        (os.path.normpath("in/b.MAT"), None),
        (os.path.normpath("in/c.zip") + "/3.mat", None),
        ("empty", "file"),
        ("cut.zip", "unreadable"),
        ("all.zip/1.mat", "unreadable"),
        ("all.zip/2.mat", None),
        ("p.xgp", None),
    ]
    assert (done.returncode, done.stderr) == (1, "")
    assert reports[-1]["plays"]


@pytest.mark.long
def test_a_deck_can_keep_one_players_errors_and_is_written_despite_a_bad_file(tmp_path, anki):  # noqa: F811
    (tmp_path / "a.mat").write_bytes(match_file(turns=8, names=("Ada", "Şeş")))
    arguments = "a.mat", "gone.mat", "--anki", "d.apkg", "--player", "SES", "--language", "ru"
    done, (report, _gone) = run(tmp_path, "review", *arguments)
    import_deck(anki, (tmp_path / "d.apkg").read_bytes())
    errors = [each for each in report["decisions"] if each["loss"] >= 0.04]
    theirs = [each["xgid"] for each in errors if each["player"] == 1]
    assert [card.note()["XGID"] for card in cards_in(anki)] == theirs
    assert 0 < len(theirs) < len(errors)
    assert (done.returncode, done.stderr) == (1, f"Cards in d.apkg: {len(theirs)}.\n")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("a.mat --anki d.apkg --player Zed", "none of the players: Ada, Ben"),
        ("gone.mat --anki d.apkg", "No match was reviewed"),
        ("--anki a.mat b.mat", "ends in .apkg"),
        ("a.mat --anki gone/d.apkg", "no folder gone"),
        ("a.mat --player Ada", "add --anki"),
        ("a.mat --anki d.apkg --language fr", "not one of en, tr, ru"),
    ],
)
def test_a_deck_that_cannot_be_made_overwrites_nothing(tmp_path, monkeypatch, arguments, why):
    monkeypatch.chdir(tmp_path)
    files = {"a.mat": match_file(turns=1), "d.apkg": b"earlier"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = CliRunner().invoke(cli.app, ["review", "--no-bgsage", *arguments.split()])
    assert (done.exit_code > 0, why in done.stderr) == (True, True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.long
def test_analyse_takes_position_files_and_exported_lists_of_any_game(tmp_path):
    games = Ruleset(), Ruleset(TAVLA), Ruleset(NARDE)
    listed = write_xgid_list(at(rules=rules, roll=Roll(6, 6)).match for rules in games)
    (tmp_path / "errors.txt").write_bytes(listed.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "p.xgp").write_bytes(xgp_file(dice=(4, 1)))
    (tmp_path / "bad.xgp").write_bytes(b"hello")
    xgid = f"XGID={BOARD}:0:0:1:41:0:0:0:7:10"
    _done, reports = run(tmp_path, "analyse", "errors.txt", "p.xgp", xgid, "bad.xgp", "gone.xgp")
    *from_list, position, typed, bad, gone = reports
    assert [each["xgid"] for each in from_list] == [line.split()[0] for line in listed.splitlines()]
    assert [play["notation"] for play in from_list[2]["plays"]] == ["24/18(2)"]
    assert position == {"file": "p.xgp", **typed}
    assert ("not an .xgp" in bad["error"]["message"], gone["error"]["kind"]) == (True, "file")
    done, legal = run(tmp_path, "plays", typed=listed)
    assert (done.returncode, len(legal[2]["plays"])) == (0, 1)


def test_a_saved_clipboard_text_is_one_position(tmp_path):
    for text in CLIPBOARDS.values():
        (tmp_path / "p.txt").write_text(text, encoding="utf-8")
        assert list(inputs.positions([str(tmp_path / "p.txt")])) == [text]
