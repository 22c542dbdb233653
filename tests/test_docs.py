import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from chatbot import api, cli
from chatbot.settings import Settings
from tests.support.features import COMMANDS
from tests.support.games import match_file
from tests.support.process import sheshbesh

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def rows(page, below="# "):
    lines = (DOCS / page).read_text(encoding="utf-8").partition(below)[2].splitlines()
    return [line.split("|")[1:] for line in lines if line.startswith("|")]


def first_column(page):
    return " ".join(row[0] for row in rows(page))


def test_the_manual_lists_exactly_the_commands():
    assert set(re.findall(r"`/(\w+)`", first_column("playing.md"))) == set(COMMANDS)


def test_the_manual_lists_exactly_the_settings():
    listed = re.findall(r"`([A-Z_]+)`", first_column("hosting.md"))
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_the_manual_lists_exactly_the_programs_commands():
    tools = re.findall(r"^### `(\w+)`", (DOCS / "tools.md").read_text(encoding="utf-8"), re.M)
    listed = {*tools, *re.findall(r"`sheshbesh (\w+)`", first_column("hosting.md"))}
    assert listed == {command.callback.__name__ for command in cli.app.registered_commands}


def test_the_manual_lists_exactly_the_public_names_and_only_members_that_exist():
    listed = []
    for row in rows("tools.md", below="\n## Python\n"):
        names, members = (re.findall(r"`(\w+)`", cell) for cell in row[:2])
        for name in names:
            public = getattr(api, name)
            known = {
                *dir(public),
                *getattr(public, "__dict__", ()),
                *getattr(public, "__annotations__", ()),
            }
            assert set(members) <= known, name
        listed += names
    assert sorted(listed) == sorted(api.__all__)


def test_the_python_examples_run():
    failed, tried = doctest.testfile(
        str(DOCS / "tools.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)


@pytest.mark.long
@pytest.mark.parametrize(
    "example", re.findall(r"^sheshbesh (.*)", (DOCS / "tools.md").read_text(encoding="utf-8"), re.M)
)
def test_the_shell_examples_run(tmp_path, example):
    (tmp_path / "match.mat").write_bytes(match_file(turns=4))
    boards = {
        "narde.txt": "------------o-----------O-",
        "positions.txt": "-b----E-C---eE---c-e----B-",
    }
    arguments, _redirect, piped = example.partition(" < ")
    typed = piped and f"XGID={boards[piped]}:0:0:1:31:0:0:0:1:10"
    result = sheshbesh(tmp_path, *shlex.split(arguments), typed=typed, USE_BGSAGE="false")
    assert result.returncode == 0
    assert json.loads(result.stdout)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        text = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = (re.sub(r"[^\w -]", "", each) for each in re.findall(r"^#+ (.*)", text, re.M))
        assert anchor in ["", *(each.lower().replace(" ", "-") for each in headings)], file


def test_the_heroku_steps_start_each_process_of_the_procfile():
    steps = (DOCS / "hosting.md").read_text(encoding="utf-8")
    processes = re.findall(r"^(\w+):", (ROOT / "Procfile").read_text(encoding="utf-8"), re.M)
    assert re.findall(r"^heroku ps:scale (\w+)=1$", steps, re.M) == processes
