from collections import Counter

import pytest

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import CubeAction
from chatbot.analysis.puzzles import TopicGroup
from chatbot.analysis.reasons import explain
from chatbot.analysis.topics import Stage, Topic
from chatbot.engine import engines, jobs
from chatbot.engine.engines import PUZZLE_ATTEMPTS, Engines
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA


def generated(variant, focus, seed):
    attempts = (
        jobs.generate_puzzle(Engine.NETWORK, variant, focus, seed, attempt)
        for attempt in range(PUZZLE_ATTEMPTS)
    )
    return next(filter(None, attempts))


@pytest.mark.parametrize("variant", [TAVLA, NARDE], ids=lambda variant: variant.name)
def test_a_game_without_a_cube_has_four_plays_and_one_clear_answer(variant):
    problem = generated(variant, None, seed=1)
    choices = problem.analysis.unranked_choices
    assert problem.analysis.match.rules.variant is variant
    assert sorted(map(problem.is_right, choices)) == [False, False, False, True]
    assert problem.tempting == problem.analysis.options[1].choice
    assert 0.04 <= problem.mistake.loss < 0.15


def test_a_seed_gives_the_same_puzzle_again():
    assert generated(NACKGAMMON, None, 5) == generated(NACKGAMMON, None, 5)


@pytest.mark.parametrize("topic", [Topic.SAFETY, Topic.HITTING, Topic.POINTS, Topic.BACK_CHECKERS])
def test_the_tempting_play_is_an_error_of_the_topic_asked_for(topic):
    problem = generated(BACKGAMMON, topic, seed=2)
    assert problem.topic is explain(problem.mistake).topic is topic
    assert sum(map(problem.is_right, problem.analysis.unranked_choices)) == 1


@pytest.mark.parametrize("stage", Stage)
def test_a_puzzle_is_of_the_stage_asked_for(stage):
    assert Stage.of(generated(BACKGAMMON, stage, seed=3).analysis.match) is stage


@pytest.mark.long
def test_cube_puzzles_have_every_answer_at_many_scores():
    problems = [generated(BACKGAMMON, TopicGroup.CUBE, seed) for seed in range(20)]
    answers = Counter(each.analysis.best.choice for each in problems)
    assert set(answers) == set(CubeAction) - {CubeAction.BEAVER}
    assert max(answers.values()) <= 10
    assert len({each.analysis.match.score for each in problems}) >= 10
    assert all(0.04 <= each.mistake.loss < 0.25 for each in problems)


@pytest.mark.long
@pytest.mark.parametrize(
    ("topic", "answers"),
    [(Topic.WRONG_TAKE, {"take", "drop"}), (Topic.MISSED_DOUBLE, {"double", "no_double"})],
)
def test_the_name_of_a_cube_topic_does_not_give_the_answer_away(topic, answers):
    problems = [generated(BACKGAMMON, topic, seed) for seed in range(6)]
    assert {each.analysis.best.choice for each in problems} == answers
    assert {each.topic for each in problems} == {topic}


@pytest.mark.long
def test_without_a_focus_some_puzzles_are_about_the_cube():
    rolls = [generated(BACKGAMMON, None, seed).analysis.match.game.roll for seed in range(8)]
    assert 0 < rolls.count(None) <= 4


class FindsNothing:
    jobs = 0

    async def run(self, priority, seconds, job):
        self.jobs += 1


@pytest.mark.parametrize(("seconds", "attempts"), [(1000, PUZZLE_ATTEMPTS), (-1, 1)])
async def test_the_search_ends_with_its_attempts_or_its_time(monkeypatch, seconds, attempts):
    monkeypatch.setattr(engines, "PUZZLE_SECONDS", seconds)
    searching = Engines(pool := FindsNothing(), wants_bgsage=False)
    assert await searching.generate_puzzle(NARDE, 1, Topic.GAMMONS) is None
    assert pool.jobs == attempts
