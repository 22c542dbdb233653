"""A name never reorders the text around it."""

import json
from dataclasses import replace

import pytest

from chatbot.adapters.discord.markup import content_of
from chatbot.adapters.telegram.markup import html_of
from chatbot.api import read_match
from chatbot.cli import files
from chatbot.messages.screen import Screen
from chatbot.messages.text import Code, plain, quoted
from tests.messages.tour import tour
from tests.support.direction import ARABIC, HEBREW, is_displayed_in_order, reordered
from tests.support.games import match_file
from tests.support.process import sheshbesh

MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200e\u200f\u061c"


def words_of(screen):
    labels = (button.label for row in screen.keyboard for button in row)
    return "\n".join([plain(screen.text), screen.alt_text, *labels])


@pytest.mark.long
async def test_no_screen_is_reordered_or_made_too_long_by_right_to_left_names(club):
    names = "\u202e" + HEBREW * 20, ARABIC * 15 + "\u2067"
    await tour(club, *(replace(club.member(name), moderates=True) for name in names))
    words = "\n".join(map(words_of, club.outlet.screens))
    assert min(words.count(HEBREW), words.count(ARABIC)) > 100
    assert reordered(words) == []


async def test_names_from_a_file_do_not_reorder_its_review(ada):
    review = await ada.uploads(match_file(turns=2, names=(HEBREW, "\u202b" + ARABIC)))
    assert HEBREW in review.text
    assert reordered(words_of(review.screen)) == []


async def test_an_export_is_not_reordered_and_is_read_back_with_the_bare_names(club):
    first, second = club.member(HEBREW + "\u202e"), club.member(ARABIC * 8)
    await club.start_match(first, second, "5")
    data = (await first.says("/export 1")).screen.file.data
    assert reordered(data.decode()) == []
    assert read_match(data).players == (HEBREW, ARABIC * 3)


def test_names_do_not_reorder_what_check_prints_in_a_terminal(tmp_path):
    (tmp_path / "match.mat").write_bytes(match_file(names=(HEBREW, ARABIC)))
    report = json.loads(sheshbesh(tmp_path, "check", "match.mat").stdout)
    assert report["players"] == [HEBREW, ARABIC]
    printed = files._format_check(report)
    assert HEBREW in printed
    assert reordered(printed) == []


async def test_a_name_that_is_already_stored_does_not_reorder_the_score(club, ada, ben):
    await club.start_match(ada, ben, "5")
    club.sql("UPDATE accounts SET shown_as = ? WHERE external_id = 'ada'", ARABIC + "\u202e")
    await club.arrange(score=(3, 1))
    assert is_displayed_in_order(club.board.text.splitlines()[0], "#1", "⚪", "3–1", "Ben", "⚫")


@pytest.mark.parametrize("marks", ["\u202e", "\u2069\u202e", "\u2067\u202e", "\u202e\u2066\u202e"])
async def test_a_discord_mention_encloses_the_name_that_discord_puts_in(club, ben, marks):
    board = await club.start_match(ada := club.member(f"Ada{marks}"), ben)
    prompt = content_of(board.screen).splitlines()[-1]
    shown = prompt.replace(f"<@{ada.person.account.id}>", ada.person.name)
    assert shown != prompt
    assert is_displayed_in_order(shown, "⚪", "to play", "⏱", "<t:")


def test_a_right_to_left_name_keeps_its_own_punctuation_at_its_end():
    assert is_displayed_in_order(f"{quoted(HEBREW + '!')} wins", "!דוד wins")


def test_quoted_words_in_code_are_enclosed_from_outside_so_that_they_can_be_copied():
    screen = Screen((Code(quoted(ARABIC)), " 1–2"))
    for markup, code in ((content_of, f"`{ARABIC}`"), (html_of, f"<code>{ARABIC}</code>")):
        assert code in markup(screen)
        assert is_displayed_in_order(markup(screen), ARABIC[::-1], "1–2")


@pytest.mark.parametrize("mark", MARKS)
def test_a_names_own_marks_are_left_out(mark):
    assert quoted(f"A{mark}da{mark}") == "Ada"


@pytest.mark.parametrize("name", ["Ada", "Şükrü", "王小明", "👩\u200d👩\u200d👧", "क्\u200dष"])
def test_other_names_are_not_changed(name):
    assert quoted(name) == name


def test_a_persian_name_keeps_its_non_joiner():
    assert "علی\u200cرضا" in quoted("علی\u200cرضا")
