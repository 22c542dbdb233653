"""The reasons for many errors, with every statement worked out again from the positions."""

import itertools
import random
import re

import pytest

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.puzzles import occurs_in
from chatbot.analysis.reasons import explain
from chatbot.engine.jobs import analyse
from chatbot.messages.language import translator_for
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA
from tests.analysis.reasons.claims import false_claims, is_specific, reason
from tests.analysis.reasons.errors import real_errors, seeded_errors
from tests.support.games import random_match

pytestmark = pytest.mark.long


def figures(said):
    return sorted(re.findall(r"\d+(?:\.\d)?%?", said))


def checked_reasons(errors):
    reasons = [reason(error) for error in errors]
    for error, said in zip(errors, reasons, strict=True):
        assert false_claims(error, said) == [], error
        assert said.count(". ") < 2
        assert not re.search(r"\b[Yy]our?\b|/", said)
        assert occurs_in(explain(error).topic, error.analysis.match.rules.variant)
        for language in ("tr", "ru"):
            assert figures(reason(error, translator_for(language))) == figures(said)
    return reasons


def specific_share(errors):
    return sum(map(is_specific, checked_reasons(errors))) / len(errors)


def test_500_errors_in_the_shared_matches_get_true_reasons_and_four_in_five_a_specific_one():
    recorded, added = real_errors(500)
    assert len(recorded) > 250
    assert len(recorded + added) >= 500
    assert specific_share(recorded) >= 0.8
    assert specific_share(recorded + added) >= 0.8


@pytest.mark.parametrize(("variant", "least"), [(TAVLA, 0.7), (NARDE, 0.5)], ids=["tavla", "narde"])
def test_seeded_errors_get_true_reasons(variant, least):
    assert specific_share(seeded_errors(Ruleset(variant, 5), 100)) >= least


def tempting_errors(rules):
    """Errors among the best few choices of a random match, which reaches odd positions."""
    choose = random.Random(0)
    for referee in itertools.islice(random_match(rules, 1, resigns=0), 0, 400, 5):
        match = referee.match
        can_double = not (match.game.roll or match.game.doubled or match.doubling_obstacle)
        for decision in [match, *[match.changed(doubled=True)] * can_double] * (not match.ending):
            analysis = analyse(Engine.NETWORK, decision)
            errors = [Mistake(analysis, option.choice) for option in analysis.options[:6]]
            if errors := [error for error in errors if error.loss >= 0.02]:
                yield choose.choice(errors)


@pytest.mark.parametrize(
    "rules",
    [
        Ruleset(NACKGAMMON, 5),
        Ruleset(BACKGAMMON, SESSION, jacoby=True, beavers=True),
        Ruleset(TAVLA, 2, hit_and_run=False),
        Ruleset(NARDE, 2, last_roll=True, pass_block=True),
    ],
    ids=lambda rules: rules.variant.name,
)
def test_reasons_are_true_under_every_optional_rule(rules):
    assert len(checked_reasons(list(tempting_errors(rules)))) >= 10


def test_the_check_notices_a_wrong_figure_and_a_clause_that_it_does_not_know():
    errors = [*seeded_errors(Ruleset(BACKGAMMON, 5), 25), *seeded_errors(Ruleset(NARDE, 5), 15)]
    for error in errors:
        said = reason(error)
        assert false_claims(error, f"{said} It also looks better.") == ["looks better"]
        for number in re.finditer(r"(?<![\d.])\d+", said):
            wrong = f"{said[: number.start()]}{int(number[0]) + 1}{said[number.end() :]}"
            assert false_claims(error, wrong), wrong
