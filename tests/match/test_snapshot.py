import json

from chatbot.match.store import events, snapshot
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms
from tests.support.games import random_match


def through_json(codec, value):
    return codec.decode(json.loads(json.dumps(codec.encode(value))))


def test_every_state_and_event_of_a_match_is_read_back_as_it_was():
    rules = Ruleset(length=7)
    for referee in random_match(rules, seed=3, resigns=0.02):
        stored = snapshot.Snapshot(Terms(rules), referee.match, Pair(True, False))
        assert through_json(snapshot, stored) == stored
    assert [through_json(events, event) for event in referee.events] == list(referee.events)
