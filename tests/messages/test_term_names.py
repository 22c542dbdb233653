from dataclasses import replace

import pytest

from chatbot.messages.language import ENGLISH, translator_for
from chatbot.messages.term_names import describe_terms, terms_line
from chatbot.messages.terms import read_terms
from chatbot.messages.text import plain
from chatbot.rules.clock import DAY, HOUR, UNTIMED


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("", "Backgammon · 1-point match"),
        ("tavla 5 unrated daily", "Tavla · 5-point match · unrated · daily"),
        ("tavla nohitandrun casual", "Tavla · 1-point match · no hit-and-run · casual clock"),
        ("session jacoby 90s", "Backgammon · session · Jacoby rule · 1 min 30 sec"),
        ("narde 3 lastroll 10s+8m", "Long narde · 3-point match · last roll · 10 sec + 8 min"),
    ],
)
def test_the_summary_has_only_what_differs_from_the_defaults(words, line):
    assert plain(terms_line(ENGLISH, read_terms(words, {}))) == line


def test_nothing_is_said_about_a_missing_cube_or_clock():
    terms = replace(read_terms("unrated", {}), clock=UNTIMED)
    assert plain(terms_line(ENGLISH, terms)) == "Backgammon · 1-point match"
    assert plain(describe_terms(ENGLISH, terms)) == "Backgammon · 1-point match · unrated"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("casual", "5 min for each decision; a player's first timeout only warns"),
        ("7 10s+8m", "10 sec a turn, then a reserve of 8 min"),
        ("7 tournament", "12 sec a turn, then a reserve of 14 min"),
        ("tavla nohitandrun", "\na mars counts 2 · no hit-and-run\n"),
        ("narde lastroll passblock", "a koks counts 3 · last roll · six-block in passing\n"),
    ],
)
def test_the_description_tells_each_clock_and_house_rule(words, told):
    assert told in plain(describe_terms(ENGLISH, read_terms(words, {})))


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("tr", ["1 dk 30 sn", "4 saat", "1 gün", "2 gün", "5 gün"]),
        ("ru", ["1 мин 30 с", "4 ч", "1 день", "2 дня", "5 дней"]),
    ],
)
def test_a_duration_has_no_full_stop_of_its_own(language, written):
    times = 90, 4 * HOUR, DAY, 2 * DAY, 5 * DAY
    assert list(map(translator_for(language).duration, times)) == written
