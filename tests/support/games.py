"""Short ways to set up and drive the rules."""

import itertools
import random
from dataclasses import replace

from chatbot.formats.matchfiles.mat_writer import write_mat
from chatbot.formats.notation import write_play
from chatbot.formats.reading import read_play
from chatbot.rules.dice import seeded_dice
from chatbot.rules.game import Game, Phase
from chatbot.rules.match import Match
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import BACKGAMMON

FIRST, SECOND = Seat


def written(plays):
    return sorted(write_play(play.steps) for play in plays)


def scripted(*throws):
    """Dice that fall as listed, in the order in which they are first asked for, then as 2-1."""
    coming, thrown = itertools.chain(throws, itertools.repeat((2, 1))), {}

    def throw(game, number):
        if (game, number) not in thrown:
            thrown[game, number] = next(coming)
        return thrown[game, number]

    return throw


def at(position=None, *, rules=None, score=(0, 0), dice=(), **game):
    """A referee with the first seat to move, past the opening of a 7-point match."""
    rules = rules or Ruleset(BACKGAMMON, 7)
    state = replace(Game(1, position or rules.variant.start, FIRST, turns=6, throws=6), **game)
    return Referee(Match(rules, Pair(*score), state), scripted(*dice))


def playing(referee, text):
    return referee.play(referee.match.game.mover, read_play(text, referee.match.turn).steps)


def random_match(rules, seed, *, resigns=0.004):
    """Yield the referee after each random decision, until the match ends."""
    choose = random.Random(seed)
    referee = Referee.begin(rules, seeded_dice(str(seed).encode(), ""))
    yield referee
    while not referee.match.ending:
        referee = _random_decision(referee, choose, resigns)
        yield referee


def _random_decision(referee, choose, resigns):
    match, seat = referee.match, referee.match.game.actor
    if match.rules.is_session and match.game.number > 3:
        return referee.leave(seat)
    if choose.random() < resigns:
        seat = choose.choice(list(Seat))
        offered = referee.offer_resignation(seat, choose.choice(match.resignable(seat)))
        return offered.accept_resignation(seat.other)
    if match.game.phase is Phase.ANSWER:
        answers = [referee.take, referee.take, referee.drop]
        return choose.choice(answers + [referee.beaver] * (not match.beaver_obstacle))(seat)
    if match.game.phase is Phase.ROLL:
        doubles = not match.doubling_obstacle and choose.random() < 0.04
        return referee.double(seat) if doubles else referee.roll(seat)
    plays = list(match.turn.plays.values())
    return referee.play(seat, choose.choice(plays).steps if plays else ())


def match_file(seed=1, length=1, names=("Ada", "Ben"), turns=None):
    """The export of a match that was played at random, or of its first `turns`."""
    for referee in random_match(Ruleset(BACKGAMMON, length), seed, resigns=0):
        if referee.match.game.turns == turns:
            break
    return write_mat(referee.match.rules, Pair(*names), referee.events).encode()


def racing_play(match):
    """The steps of a play that bears off what it can and moves the back checkers, or of a pass."""

    def progress(play):
        side = play.after.mine
        return side[0], -sum(count * point**2 for point, count in enumerate(side))

    plays = match.turn.plays.values()
    return max(plays, key=progress).steps if plays else ()


def raced_match(rules, seed):
    """Yield the referee after each roll and each `racing_play`, until the match ends."""
    referee = Referee.begin(rules, seeded_dice(str(seed).encode(), ""))
    while not (match := referee.match).ending:
        seat = match.game.mover
        referee = referee.play(seat, racing_play(match)) if match.game.roll else referee.roll(seat)
        yield referee
