"""Named errors with the reason that each must get, and every sentence in every language."""

import re

import pytest

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Chances, CubeAction, CubeEquities, Option
from chatbot.analysis.reasons import explain
from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.analysis.topics import Stage, Topic
from chatbot.formats.reading import read_play
from chatbot.messages.language import ENGLISH, translator_for
from chatbot.messages.reasons import cube, plays
from chatbot.messages.text import plain
from chatbot.messages.topic_names import FOCUS_NAMES
from chatbot.rules.dice import Roll
from chatbot.rules.game import Cube
from chatbot.rules.position import Position
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.variants import BACKGAMMON, NARDE, TAVLA
from tests.analysis.reasons.claims import false_claims, reason
from tests.support.games import FIRST, at

NO_DOUBLE, DOUBLE, TAKE, BEAVER, DROP = CubeAction
EVEN = Chances(0.5, 0.1, 0, 0.1, 0)
START = {24: 2, 13: 5, 8: 3, 6: 5}
MATCH, MONEY = Ruleset(BACKGAMMON, 7), Ruleset(BACKGAMMON, SESSION, jacoby=True, beavers=True)


def play_error(mine, theirs, roll, best, played, *, rules=MATCH, loss=0.06, chances=(EVEN, EVEN)):
    match = at(Position.of(mine, theirs), rules=rules, roll=Roll(*roll)).match
    best, played = (read_play(text, match.turn) for text in (best, played))
    options = Option(best, 0, chances[0]), Option(played, -loss, chances[1])
    return Mistake(Analysis(match, Engine.NETWORK, options), played)


def cube_error(best, played, chances, equities, *, rules=MATCH, **state):
    match = at(rules=rules, doubled=best not in (DOUBLE, NO_DOUBLE), **state).match
    options = Option(best, 0, Chances(*chances)), Option(played, -0.1, Chances(*chances))
    return Mistake(Analysis(match, Engine.NETWORK, options, CubeEquities(*equities)), played)


def says(error):
    said = reason(error)
    assert false_claims(error, said) == []
    return explain(error).topic, said


def test_making_the_five_point():
    topic, said = says(play_error(START, START, (3, 1), "8/5 6/5", "13/9"))
    assert topic is Topic.POINTS
    assert said.startswith("The best play makes the 5-point, and so holds 2 of its six home points")


def test_a_blot_six_away_is_hit_by_17_rolls():
    error = play_error(
        {13: 2, 8: 2, 6: 3, 5: 3, 4: 3, 3: 2}, {18: 1, 3: 14}, (3, 2), "6/3 5/3", "13/8"
    )
    topic, said = says(error)
    assert topic is Topic.SAFETY
    assert "leaves no shot, while the other play can be hit by 17 of the 36 rolls." in said


def test_the_best_play_needs_no_reason():
    assert reason(play_error(START, START, (3, 1), "8/5 6/5", "8/5 6/5")) == (
        "No other choice is better."
    )


def test_a_hit_is_told_with_the_pips_that_it_gains():
    theirs = {24: 2, 13: 4, 11: 1, 8: 3, 6: 5}
    topic, said = says(play_error(START, theirs, (6, 4), "24/14*", "8/2 6/2"))
    assert topic is Topic.HITTING
    assert said.startswith("The best play hits on the 14-point, setting the opponent back 14 pips")


def test_an_anchor_is_named():
    mine = {24: 1, 23: 1, 13: 5, 8: 3, 6: 5}
    topic, said = says(play_error(mine, START, (4, 3), "24/20 23/20", "13/6"))
    assert topic is Topic.ANCHORS
    assert "makes an anchor on the 20-point" in said


def test_the_leader_of_a_race_breaks_contact():
    error = play_error(
        {13: 1, 6: 7, 5: 7},
        {13: 9, 6: 6},
        (3, 2),
        "13/8",
        "6/3 6/4",
        chances=(EVEN._replace(win=0.9), EVEN),
    )
    topic, said = says(error)
    assert topic is Topic.RACING
    assert "with a lead of 68 pips in the race" in said


def test_a_block_in_narde_is_listed_in_the_order_that_the_opponent_meets_it():
    mine = {24: 10, 23: 1, 5: 1, 2: 1, 1: 1, 22: 1}
    error = play_error(mine, {24: 14, 5: 1}, (2, 1), "5/3 24/23", "5/2", rules=Ruleset(NARDE, 5))
    assert "points 3, 2, 1, 24, 23 and 22 in a row" in says(error)[1]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (MATCH, "cuts the risk of losing a gammon from 20% to 10%"),
        (Ruleset(TAVLA, 5), "cuts the risk of losing a mars from 20% to 10%"),
        (Ruleset(BACKGAMMON, 1), "No single feature explains the difference"),
        (MONEY, "No single feature explains the difference"),
    ],
)
def test_gammons_are_a_reason_only_where_they_count(rules, words):
    chances = EVEN, EVEN._replace(lose_gammon=0.2)
    error = play_error(
        {12: 15}, {12: 15}, (2, 1), "12/9", "12/10 12/11", rules=rules, chances=chances
    )
    assert words in says(error)[1]


def test_a_slight_fact_is_not_the_reason_for_a_blunder():
    wins = EVEN._replace(win=0.6), EVEN
    slight, large = (
        play_error(START, START, (2, 1), "13/11 24/23", "13/10", loss=loss, chances=wins)
        for loss in (0.03, 0.3)
    )
    assert "splits the back checkers" in says(slight)[1]
    assert says(large) == (
        Topic.OTHER,
        "No single feature explains it, but the best play wins 60% of games instead of 50%.",
    )


@pytest.mark.parametrize(
    ("error", "topic", "words"),
    [
        (
            cube_error(TAKE, DROP, (0.3, 0, 0, 0, 0), (0.6, 0.7, 0.22)),
            Topic.WRONG_DROP,
            "wins 30% of games and needs about 22% to take at this score",
        ),
        (
            cube_error(DROP, TAKE, (0.25, 0, 0, 0.3, 0), (0.9, 1.3, 0.35), rules=MONEY),
            Topic.WRONG_TAKE,
            "needs about 35% to take. They need that much partly because they lose a gammon in 30%",
        ),
        (
            cube_error(DROP, TAKE, (0.23, 0, 0, 0, 0), (0.9, 1.1, 0.22)),
            Topic.WRONG_TAKE,
            "too close for those figures alone to decide",
        ),
        (
            cube_error(DROP, TAKE, (0.3, 0, 0, 0, 0), (0.9, 1.1)),
            Topic.WRONG_TAKE,
            "The doubled player wins 30% of games.",
        ),
        (
            cube_error(BEAVER, TAKE, (0.6, 0, 0, 0, 0), (-0.3, -0.6, 0.22), rules=MONEY),
            Topic.WRONG_TAKE,
            "a beaver gains",
        ),
        (
            cube_error(DOUBLE, NO_DOUBLE, (0.7, 0, 0, 0, 0), (0.6, 0.7, 0.22)),
            Topic.MISSED_DOUBLE,
            "the time to double is now",
        ),
        (
            cube_error(DOUBLE, NO_DOUBLE, (0.85, 0, 0, 0, 0), (0.9, 1.3, 0.22)),
            Topic.MISSED_DOUBLE,
            "should win the game at once",
        ),
        (
            cube_error(DOUBLE, NO_DOUBLE, (0.785, 0, 0, 0, 0), (0.8, 0.98, 0.22)),
            Topic.MISSED_DOUBLE,
            "on the edge of dropping",
        ),
        (
            cube_error(DOUBLE, NO_DOUBLE, (0.5, 0, 0, 0, 0), (0.2, 0.3, 0.3), score=(2, 6)),
            Topic.MISSED_DOUBLE,
            "a double risks nothing",
        ),
        (
            cube_error(
                NO_DOUBLE,
                DOUBLE,
                (0.6, 0, 0, 0, 0),
                (0.4, 0.2, 0.22),
                cube=Cube(2, FIRST),
                rules=MONEY,
            ),
            Topic.WRONG_DOUBLE,
            "Doubling also hands the cube",
        ),
        (
            cube_error(NO_DOUBLE, DOUBLE, (0.4, 0, 0, 0, 0), (-0.2, -0.6, 0.22)),
            Topic.WRONG_DOUBLE,
            "raises the stake in their favour",
        ),
        (
            cube_error(NO_DOUBLE, DOUBLE, (0.9, 0.5, 0, 0, 0), (1.3, 2.4, 0.35)),
            Topic.WRONG_DOUBLE,
            "too good to double",
        ),
    ],
)
def test_a_cube_error_gets_its_topic_and_reason(error, topic, words):
    found, said = says(error)
    assert found is topic
    assert words in said


def every_sentence(_):
    """Each kind of fact in each of its wordings."""
    chances = Kind.WINS, Kind.WINS_GAMMONS, Kind.SAVES_GAMMONS, Kind.SAVES_TRIPLES

    def forms(kind):
        if kind in chances:
            return [Fact(kind, 0.41, 0.29)]
        return [Fact(kind, best, 17, points) for best in (0, 11) for points in ((4,), (4, 7, 9))]

    hit = Fact(Kind.HITS, 14, 0, (14,))
    for kind in Kind:
        if kind in cube._SENTENCES or kind is Kind.WINS:
            for match in (at(rules=MONEY).match, at(doubled=True).match):
                yield cube.cube_sentence(_, Fact(kind, 0.41, 0.29), match)
        if kind in cube._SENTENCES:
            continue
        told = [Explanation(Topic.OTHER, (fact,)) for fact in forms(kind)]
        if kind in plays._CONCESSIONS:
            told += [Explanation(Topic.OTHER, (hit, hit), fact) for fact in forms(kind)]
        for explanation in (*told, Explanation(Topic.OTHER, (hit, hit)), Explanation(Topic.OTHER)):
            yield from (plays.play_sentences(_, explanation, each) for each in (BACKGAMMON, NARDE))


@pytest.mark.parametrize("language", ["tr", "ru"])
def test_every_reason_is_translated_in_full_with_the_same_figures(language):
    pairs = zip(every_sentence(ENGLISH), every_sentence(translator_for(language)), strict=True)
    for english, said in ((plain(one), plain(other)) for one, other in pairs):
        assert sorted(re.findall(r"\d+", said)) == sorted(re.findall(r"\d+", english))
        shared = set(re.findall(r"[^\W\d]+", said)) & set(re.findall(r"[^\W\d]+", english))
        assert shared <= ({"mars", "koks", "Jacoby", "beaver"} if language == "tr" else set()), said
        assert said[0].isupper()
        assert said.endswith(".")


@pytest.mark.parametrize("language", ["en", "tr", "ru"])
def test_every_stage_and_topic_has_a_name_of_its_own(language):
    names = {translator_for(language).label(FOCUS_NAMES[focus]) for focus in (*Stage, *Topic)}
    assert len(names) == len(Stage) + len(Topic)
    assert language == "en" or names.isdisjoint(FOCUS_NAMES.values())
