import pytest

from chatbot.analysis.decisions import decisions_in
from chatbot.analysis.files import read_for_review
from chatbot.analysis.judgements import Severity, counts_towards_pr
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, CubeAction, Option
from chatbot.analysis.review import build_review
from chatbot.api import BACKGAMMON, Roll, Ruleset, UnreadableFile
from chatbot.rules.history import replay_events
from chatbot.rules.variants import VARIANTS
from tests.support.games import FIRST, SECOND, at, match_file, random_match
from tests.support.judgements import judged

EVEN = Chances(0.5, 0, 0, 0, 0)


def test_a_pr_is_500_times_the_mean_loss_of_the_decisions_that_count():
    review = build_review(
        Ruleset(length=3),
        [
            judged(FIRST, 0.08),
            judged(FIRST, 0),
            judged(FIRST, 0, False),
            judged(SECOND, 0.02, game=2),
        ],
        winner=SECOND,
    )
    first, second = review.performances
    assert (first.pr, first.blunders, first.luck, first.grade) == (20, 1, 0.75, "casual")
    assert (second.pr, second.doubtful, second.grade) == (10, 1, "strong")
    assert review.course == ((0.5, 0.5, 0.5), (0.5, 0))


def test_a_review_is_credited_to_the_weakest_engine_that_had_a_part():
    both = [judged(FIRST, 0), judged(FIRST, 0, engine=Engine.LOOKAHEAD)]
    assert build_review(Ruleset(), both, None).engine is Engine.LOOKAHEAD


def test_losses_are_named_from_two_hundredths_up():
    names = [Severity.of(loss) for loss in (0.019, 0.02, 0.04, 0.08)]
    assert names == [None, Severity.DOUBTFUL, Severity.ERROR, Severity.BLUNDER]


@pytest.mark.parametrize(
    ("no_double", "double", "played", "is_counted"),
    [
        (0.1, -0.2, CubeAction.NO_DOUBLE, False),
        (0.1, -0.2, CubeAction.DOUBLE, True),
        (0.5, 0.4, CubeAction.NO_DOUBLE, True),
        (0.5, 0.35, CubeAction.NO_DOUBLE, True),
        (0.5, 0.33, CubeAction.NO_DOUBLE, False),
        (0.7, 1, CubeAction.NO_DOUBLE, True),
        (-0.95, -1.1, CubeAction.NO_DOUBLE, False),
        (1, 1, CubeAction.DOUBLE, False),
    ],
)
def test_which_cube_decisions_count(no_double, double, played, is_counted):
    options = [
        Option(CubeAction.NO_DOUBLE, no_double, EVEN),
        Option(CubeAction.DOUBLE, double, EVEN),
    ]
    ranked = tuple(sorted(options, key=lambda option: -option.equity))
    assert counts_towards_pr(Analysis(at().match, Engine.BGSAGE, ranked), played) is is_counted


def test_plays_that_make_no_difference_do_not_count():
    match = at(roll=Roll(6, 5)).match
    options = tuple(Option(play, 1, EVEN) for play in match.turn.plays.values())
    assert not counts_towards_pr(Analysis(match, Engine.BGSAGE, options), options[-1].choice)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_log_gives_back_every_decision_as_it_stood(variant):
    *played, last = random_match(Ruleset(variant, 3), seed=2, resigns=0)
    logged = decisions_in(moment[:2] for moment in replay_events(last.match.rules, last.events))

    def essence(match):
        game = match.game
        return match.score, game.position, game.roll, game.cube, game.doubled, game.actor

    real = [
        each.match for each in played if each.match.game.roll or not each.match.doubling_obstacle
    ]
    assert [essence(decided.match) for decided in logged] == list(map(essence, real))


def test_a_file_without_a_play_or_with_too_many_is_refused(monkeypatch):
    with pytest.raises(UnreadableFile, match="no play in it"):
        read_for_review(match_file(turns=0), BACKGAMMON)
    monkeypatch.setattr("chatbot.analysis.files.MAX_DECISIONS", 5)
    with pytest.raises(UnreadableFile, match="has 6 decisions, and I review 5 at most"):
        read_for_review(match_file(turns=6), BACKGAMMON)
