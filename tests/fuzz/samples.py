"""Seeded matches, from which our own writers make the seeds."""

from functools import cache
from itertools import islice

from chatbot.api import NACKGAMMON, NARDE, TAVLA, Position, Referee, Ruleset, seeded_dice
from chatbot.rules.variants import VARIANTS
from tests.support.games import at, racing_play, random_match

GAMES = list(VARIANTS.values())
RULES = (
    Ruleset(length=3, holland=True),
    Ruleset(length=0, jacoby=True, beavers=True, max_cube=None),
    Ruleset(NACKGAMMON, 5, crawford=False),
    Ruleset(TAVLA, 3, hit_and_run=False),
    Ruleset(NARDE, 3),
    Ruleset(NARDE, 1, triples=False, last_roll=True, pass_block=True),
)
_ENDGAME = Position.of({7: 1, 5: 1, 2: 2}, {6: 1, 3: 2})


@cache
def states():
    """States from every stage of a game, under each of `RULES`."""
    played = (islice(random_match(rules, seed), 240) for seed, rules in enumerate(RULES))
    return [referee.match for match in played for referee in match if not referee.match.ending]


@cache
def short_matches():
    """Referees after some quickly resigned games, and after a bear-off from a set-up position."""
    resigned = [
        [*islice(random_match(rules, seed, resigns=0.08), 30)][-1]
        for seed, rules in enumerate(RULES * 2)
    ]
    return [*resigned, *(played_on(at(_ENDGAME, rules=rules).match, 14) for rules in RULES)]


def played_on(match, decisions):
    """Begin a match in this state, and return its referee after so many decisions."""
    referee = Referee.begin_at(match, seeded_dice(b"seed", ""))
    for _ in range(decisions):
        match, game = referee.match, referee.match.game
        if match.ending:
            break
        if game.doubled:
            referee = referee.take(game.actor)
        elif game.roll:
            referee = referee.play(game.mover, racing_play(match))
        elif game.turns % 3 == 0 and not match.doubling_obstacle:
            referee = referee.double(game.mover)
        else:
            referee = referee.roll(game.mover)
    return referee
