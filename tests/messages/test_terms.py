import pytest

from chatbot.analysis.levels import Level
from chatbot.messages.buttons import MAX_BYTES
from chatbot.messages.terms import read_terms, write_rules, write_terms
from chatbot.rules.clock import LIVE, Clock
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from tests.messages.many_terms import many_terms


def test_the_default_is_one_rated_point_on_the_live_clock():
    assert read_terms("", {}) == Terms(Ruleset(length=1), LIVE, rated=True)


@pytest.mark.parametrize(
    "words",
    [
        "5 2m unrated",
        "UNRATED, 120s, 5",
        "to 5 points 2 min unrated.",
        "５pt Backgammon 2M unrated",
    ],
)
def test_words_come_in_any_order_and_spelling(words):
    assert read_terms(words, {}) == Terms(Ruleset(length=5), Clock(120), rated=False)


def test_named_options_mean_the_same():
    named = {"length": "5", "clock": "LİVE", "options": "unrated"}
    assert read_terms("", named) == read_terms("5 lıve unrated", {})


@pytest.mark.parametrize(
    "words",
    [
        "",
        "session 167h nocap jacoby beavers nack",
        "25 holland nocap 90s unrated",
        "narde nokoks 7 tournament",
        "5 nocrawford daily",
    ],
)
def test_written_terms_read_back(words):
    terms = read_terms(words, {})
    assert read_terms(write_terms(terms), {}) == terms


def test_a_communitys_defaults_give_way_to_what_is_asked_and_to_what_fits():
    defaults = "bg 5 tournament holland"
    assert read_terms("", {}, defaults) == read_terms("5 tournament holland", {})
    assert read_terms("tavla 30s", {}, defaults) == read_terms("5 tavla 30s", {})
    assert read_terms("session", {}, defaults) == read_terms("session", {})


def test_the_longest_terms_fit_a_button_that_has_an_owner_and_are_read_back():
    level = max(Level, key=len)
    for terms in many_terms():
        words = write_terms(terms)
        assert read_terms(words, {}) == terms
        assert len(f"challenge:0:999999999:{words}".encode()) <= MAX_BYTES
        assert len(f"computer:0:999999999:{level} {write_rules(terms.rules)}") <= MAX_BYTES


@pytest.mark.parametrize(
    ("stored", "meaning"),
    [
        ("to bg 5 live unrated", "5 unrated"),
        ("narde 3 live lr pb", "narde 3 lastroll passblock"),
        ("tavla 5 live nhr", "tavla 5 nohitandrun"),
        ("nack session live ncp jcb bvr", "nack session nocap jacoby beavers"),
        ("bg 5 live ur ncr", "5 unrated nocrawford"),
        ("1m 60s", "60s"),
        ("10s+8m 10s+8m", "10s+8m"),
        ("`5-pointer`; no cap! 2-hrs", "5 nocap 2h"),
    ],
)
def test_words_in_old_buttons_and_defaults_keep_their_meaning(stored, meaning):
    assert read_terms(stored, {}) == read_terms(meaning, {})
