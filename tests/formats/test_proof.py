import contextlib
import io
import json
import re
from pathlib import Path

import pytest

from chatbot.api import Pair, Refusal, Ruleset, write_mat
from chatbot.formats.matchfiles import read_record
from chatbot.formats.matchfiles.proof import DiceMismatch, proof_headers, verify
from chatbot.rules.events import Rolled
from chatbot.rules.variants import BACKGAMMON, VARIANTS
from tests.support.games import random_match
from tests.support.process import sheshbesh

ROLL = re.compile(r"(?<= )[1-6][1-6](?=:)")


def exported(variant, seed):
    *_, last = random_match(Ruleset(variant, 3), seed, resigns=0.03)
    headers = proof_headers(str(seed).encode(), "", last.events)
    rolls = sum(isinstance(event, Rolled) for event in last.events)
    return write_mat(last.match.rules, Pair("Ada", "Ben"), last.events, headers), rolls


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_export_verifies_opening_ties_and_lots_included(variant):
    files = [exported(variant, seed) for seed in range(12)]
    assert any(re.search(r'Opening \d+ "(\d)\1 ', text) for text, _rolls in files)
    for text, rolls in files:
        assert verify(read_record(text.encode())).rolls == rolls


def test_changing_any_one_roll_fails():
    text, rolls = exported(BACKGAMMON, 1)
    found = list(ROLL.finditer(text))
    assert len(found) == rolls
    for roll in found:
        other = "21" if roll[0] != "21" else "31"
        with pytest.raises(DiceMismatch):
            verify(read_record((text[: roll.start()] + other + text[roll.end() :]).encode()))


@pytest.mark.parametrize(
    ("header", "value", "why"),
    [
        ("Dice Seed", "32", "hash"),
        ("Dice Salt", "7", "does not open"),
        ("Opening 1", "66 65", "does not open"),
        ("Dice Seed", "?", "no dice seed"),
    ],
)
def test_changing_the_proof_fails(header, value, why):
    text = re.sub(f'{header} ".*"', f'{header} "{value}"', exported(BACKGAMMON, 1)[0])
    with pytest.raises(Refusal, match=why):
        verify(read_record(text.encode()))


def test_the_command_line_verifies_a_file_and_fails_a_changed_one(tmp_path):
    text, rolls = exported(BACKGAMMON, 1)
    (tmp_path / "true.mat").write_text(text)
    (tmp_path / "false.mat").write_text(ROLL.sub("66", text, count=1))
    result = sheshbesh(tmp_path, "verify", "true.mat", "false.mat")
    true, false = map(json.loads, result.stdout.splitlines())
    assert (true["verified"], true["rolls"]) == (True, rolls)
    assert (false["error"]["kind"], result.returncode) == ("mismatch", 1)


def test_the_manuals_recipe_gives_the_files_hash_and_throws(tmp_path, monkeypatch):
    text, _rolls = exported(BACKGAMMON, 1)
    (tmp_path / "match.mat").write_text(text)
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    digest, *throws = printed.getvalue().split()
    record = read_record(text.encode())
    opening = record.headers["opening 1"].split()
    rolled = [
        f"{entry.roll.high}{entry.roll.low}" for entry in record.games[0].entries if entry.roll
    ]
    assert (digest, throws[: len(opening)]) == (record.headers["dice hash"], opening)
    later = ["".join(sorted(throw, reverse=True)) for throw in throws[len(opening) - 1 :]]
    assert later[: len(rolled)] == rolled[: len(later)]
