import doctest
import re
from pathlib import Path

from chatbot.settings import Settings
from chatbot.ui.commands import COMMANDS

DOCS = Path(__file__).parents[1] / "docs"


def first_column(page):
    rows = (DOCS / page).read_text(encoding="utf-8").splitlines()
    return " ".join(row.split("|")[1] for row in rows if row.startswith("|"))


def test_the_manual_lists_exactly_the_commands():
    assert set(re.findall(r"`/(\w+)`", first_column("playing.md"))) == set(COMMANDS)


def test_the_manual_lists_exactly_the_settings():
    listed = re.findall(r"`([A-Z_]+)`", first_column("hosting.md"))
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_the_python_examples_run():
    failed, tried = doctest.testfile(
        str(DOCS / "tools.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)
