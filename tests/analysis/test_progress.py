import pytest

from chatbot.analysis import progress
from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.options import CubeAction, Option
from chatbot.analysis.review import build_review
from chatbot.analysis.topics import Stage, Topic
from chatbot.api import SESSION, Ruleset
from tests.support.games import FIRST, SECOND, at
from tests.support.judgements import EVEN, judged


def missed_double(loss):
    judgement = judged(FIRST, loss, topic=Topic.MISSED_DOUBLE)
    options = Option(CubeAction.DOUBLE, 0, EVEN), Option(CubeAction.NO_DOUBLE, -loss, EVEN)
    analysis = judgement.analysis._replace(match=at().match, options=options)
    return judgement._replace(analysis=analysis, played=CubeAction.NO_DOUBLE)


def test_checker_play_and_the_cube_each_have_a_pr_over_their_own_decisions():
    plays = [judged(FIRST, 0.04), judged(FIRST, 0), judged(FIRST, 0.5, counted=False)]
    breakdown = Breakdown.of([*plays, missed_double(0.1), missed_double(0.01)])
    assert breakdown.checker.pr == pytest.approx(10)
    assert breakdown.cube.pr == pytest.approx(27.5)
    assert breakdown.overall.pr == pytest.approx(18.75)
    assert breakdown.mistakes(Topic.MISSED_DOUBLE) == 1
    assert progress.cost(breakdown, Topic.MISSED_DOUBLE) == pytest.approx(12.5)


def test_luck_is_taken_out_of_the_result_of_a_match_and_of_a_session():
    both = [judged(FIRST, 0, swing=0.5), judged(SECOND, 0, swing=0.1, chance=1)]
    assert build_review(Ruleset(length=1), both, FIRST).without_luck == pytest.approx(0.6)
    assert build_review(Ruleset(length=SESSION), both, None, 2).without_luck == pytest.approx(1.6)


def test_a_win_on_time_is_not_put_down_to_skill():
    level = [judged(FIRST, 0, chance=0.5)]
    assert build_review(Ruleset(length=1), level, FIRST).without_luck == 0.5


def test_what_to_work_on_is_what_cost_most_and_has_a_name():
    losses = {Topic.OTHER: 0.9, Topic.POINTS: 0.05, Topic.WRONG_TAKE: 0.3, Topic.WRONG_DROP: 0.1}
    breakdown = Breakdown.of(judged(FIRST, loss, topic=topic) for topic, loss in losses.items())
    assert progress.to_work_on(breakdown) == [Topic.WRONG_TAKE, Topic.WRONG_DROP]


def test_a_stage_is_named_instead_only_after_ten_decisions_in_it():
    def advice(decisions):
        return progress.to_work_on(Breakdown.of([judged(FIRST, 0.01)] * decisions))

    assert advice(9) == []
    assert advice(10) == [Stage.of(judged(FIRST, 0).analysis.match)]


def test_a_short_match_moves_the_line_less_than_a_long_one():
    matches = [Losses(0.2, 100)] * 7 + [Losses(0.2, 1)]
    assert progress.running_pr(matches) == pytest.approx([1] * 6 + [500 * 0.4 / 101])


def test_the_trend_compares_the_latest_matches_with_as_many_before():
    assert progress.trend([Losses(1, 10)]) is None
    matches = [Losses(9, 1), Losses(4, 1), Losses(3, 1), Losses(2, 1), Losses(1, 1)]
    assert progress.trend(matches) == (2, Losses(7, 2), Losses(3, 2))
