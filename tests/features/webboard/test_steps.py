"""The graph from which a page makes its steps allows the legal plays, and no others."""

from itertools import islice

import pytest

from chatbot.features.webboard.steps import COMPLETE, step_graph
from chatbot.rules.dice import Roll
from chatbot.rules.movement import Step
from chatbot.rules.position import Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.turn import Turn
from chatbot.rules.variants import NARDE, TAVLA, VARIANTS
from tests.support.games import random_match

RULES = [
    *(Ruleset(variant) for variant in VARIANTS.values()),
    Ruleset(TAVLA, hit_and_run=False),
    Ruleset(NARDE, pass_block=True),
]


def positions_reached(turn):
    """Walks every edge, and checks it against the rules' own next steps."""
    graph, reached = step_graph(turn), set()
    waiting, seen = [(len(graph) - 1, turn.draft())], set()
    while waiting:
        node, draft = waiting.pop()
        if (draft.position, draft.dice) in seen:
            continue
        seen.add((draft.position, draft.dice))
        assert {edge[:2] for edge in graph[node]} == {step[:2] for step in draft.next_steps()}
        if node == COMPLETE:
            reached.add(draft.position)
        for edge in graph[node]:
            step = Step(*edge[:4])
            assert step in draft.open_steps()
            waiting.append((edge.leads_to, draft.then(step)))
    return reached


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_graph_leads_to_exactly_the_legal_plays(rules):
    states = (referee.match for referee in random_match(rules, seed=7, resigns=0))
    turns = [match.turn for match in states if match.game.roll and not match.ending]
    assert len(turns) > 30
    for turn in islice(reversed(turns), 120):
        assert positions_reached(turn) == (set(turn.plays) or {turn.start})


def test_only_the_higher_die_is_offered_when_only_one_can_be_played():
    turn = Turn(Position.of(mine={24: 1, 1: 14}, theirs={12: 2, 5: 13}), Roll(6, 5))
    assert step_graph(turn)[-1] == [(24, 18, 6, 0, COMPLETE)]
