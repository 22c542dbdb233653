import pytest

from chatbot.rules.clock import LIVE, Clock
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.ui.terms import read_terms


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
