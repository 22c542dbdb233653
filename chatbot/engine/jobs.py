"""The jobs that run in a worker process. Their arguments and results are pickled."""

import random
from dataclasses import replace
from functools import cache, partial

import numpy as np

from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.judgements import Judgement, counts_towards_pr, shortened
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Choice, CubeAction, Option
from chatbot.analysis.puzzles import Focus, Problem
from chatbot.analysis.reasons import explain
from chatbot.analysis.rollouts import Outcome
from chatbot.engine import fallible, heuristic, network, puzzles, rollouts
from chatbot.engine.analysing import (
    bear_off_race,
    luck,
    rank_cube_actions,
    rank_plays,
    review_plays,
)
from chatbot.engine.judge import Judge, MoveFilter
from chatbot.engine.search import Search
from chatbot.engine.stakes import Stakes
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.seats import Seat
from chatbot.rules.variants import BACKGAMMON, Variant

_BEST_PLAY_RATE = 0.3
"""How often the `CHANCE` engine makes its best play instead of a random one."""
_RESIGNATION_TOLERANCE = 0.002

ROLLOUT_PLAYER = Search(network.estimate, sieve=network.sieve)


@cache
def judge_of(engine: Engine) -> Judge:
    match engine:
        case Engine.CHANCE | Engine.HEURISTIC:
            return Search(heuristic.estimate)
        case Engine.LOOKAHEAD:
            return Search(heuristic.estimate, [MoveFilter(most=8, within=0.3)])
        case Engine.NETWORK:
            return Search(network.estimate)
        case Engine.DEEP_NETWORK:
            return Search(
                network.estimate,
                [MoveFilter(most=12, within=0.16), MoveFilter(most=5, within=0.05)],
                cube_depth=3,
                sieve=network.sieve,
                quick_filters=[MoveFilter(8, 0.12), MoveFilter(3, 0.01, clear_lead=0.005)],
            )
        case Engine.BGSAGE:
            from chatbot.engine.sage import Sage

            return Sage()


def self_test(engine: Engine) -> None:
    """Test the engine with a small search, since loading alone may not reveal an unsuitable CPU."""
    # This fills the match equity table in advance.
    Stakes(Ruleset(length=MAX_LENGTH), (MAX_LENGTH, MAX_LENGTH)).payoff(1)
    judge_of(engine).values([BACKGAMMON.start], Stakes(Ruleset(), (1, 1)), 2, BACKGAMMON.start)


def generate_puzzle(
    engine: Engine, variant: Variant, focus: Focus | None, seed: int, attempt: int
) -> Problem | None:
    generator = puzzles.Generator(engine, judge_of(engine), partial(analyse, engine))
    return generator.find(variant, focus, seed, attempt)


def analyse(
    engine: Engine, match: Match, at_least: int = 1, including: Choice | None = None
) -> Analysis:
    analysis = _analysis(engine, judge_of(engine), match, at_least, including)
    rng = random.Random(repr((match.score, match.game)))
    if engine is Engine.CHANCE and match.game.roll and rng.random() > _BEST_PLAY_RATE:
        return _choosing(analysis, rng.randrange(len(analysis.options)))
    return analysis


def analyse_at_pr(engine: Engine, match: Match, pr: int, seed: int) -> Analysis:
    """Rank the options, but put first the choice of a person with this performance rating."""
    rng = random.Random(repr((seed, match.score, match.game)))
    analysis = analyse_quickly(engine, match)
    [place] = rng.choices(range(len(analysis.options)), fallible.odds(analysis, pr).tolist())
    return _choosing(analysis, place)


def analyse_quickly(engine: Engine, match: Match) -> Analysis:
    """Analyse as `analyse` does, but no deeper than two plies."""
    judge = judge_of(engine)
    if isinstance(judge, Search):
        depth = min(judge.cube_depth, 2)
        judge = replace(judge, move_filters=judge.move_filters[:1], cube_depth=depth)
    return _analysis(engine, judge, match)


def roll_out(match: Match, line: Choice, seed: int, block: int, games: int) -> list[Outcome]:
    return rollouts.roll_out(ROLLOUT_PLAYER, match, line, seed, block, games)


def accepts_resignation(engine: Engine, match: Match) -> bool:
    """Return whether the offered resignation is worth at least as much as playing on."""
    game = match.game
    if game.resignation is None:
        return False
    loser, margin = game.resignation
    if margin == max(match.resignable(loser)) and match.worst_margin == match.rules.worst_margin:
        return True
    if match.wins_match(loser.other, margin * game.cube.value):
        return True
    stakes = _stakes_of(loser.other, engine, match)
    offered = float(stakes.to_equity(np.array(stakes.payoff(margin))))
    equity = max(option.equity for option in analyse(engine, match, at_least=2).options)
    return offered >= (-equity if game.actor is loser else equity) - _RESIGNATION_TOLERANCE


def judge(engine: Engine, decided: PlayedDecision) -> Judgement:
    match, played = decided
    game = match.game
    analysis = analyse_played(engine, match, played)
    # A match file can hold a beaver that the rules forbid.
    if not any(option.is_for(played) for option in analysis.options):
        played = analysis.best.choice
    rolled = luck(judge_of(engine), match) if game.roll else 0
    judgement = Judgement(
        shortened(analysis, played),
        played,
        counts_towards_pr(analysis, played),
        rolled,
        _swing(engine, match, rolled),
        _first_seats_chance(engine, match, analysis.option(played)),
    )
    mistake = judgement.mistake
    return judgement._replace(topic=explain(mistake).topic) if mistake else judgement


def analyse_played(engine: Engine, match: Match, played: Choice) -> Analysis:
    """Analyse a decision only as deeply as it takes to find what `played` lost."""
    judge, cube = judge_of(engine), None
    if isinstance(played, Play):
        options = review_plays(judge, match, played, judge.review_filters)
    else:
        has_rolled = played is CubeAction.NO_DOUBLE
        options, cube = rank_cube_actions(judge, match, has_rolled=has_rolled)
    return Analysis(match, engine, tuple(options), cube, bear_off_race(match, options[0].choice))


def _analysis(
    engine: Engine, judge: Judge, match: Match, at_least: int = 1, including: Choice | None = None
) -> Analysis:
    if match.game.phase is Phase.PLAY:
        options, cube = rank_plays(judge, match, at_least=at_least, including=including), None
    else:
        options, cube = rank_cube_actions(judge, match)
    return Analysis(match, engine, tuple(options), cube, bear_off_race(match, options[0].choice))


def _choosing(analysis: Analysis, place: int) -> Analysis:
    """Return `analysis` with the option at `place` first."""
    options = list(analysis.options)
    chosen = options.pop(place)
    race = bear_off_race(analysis.match, chosen.choice)
    return analysis._replace(options=(chosen, *options), race=race)


def _swing(engine: Engine, match: Match, equity: float) -> float:
    """Convert a change in the mover's equity to match-winning chance, or to a session's points."""
    before, after = judge_of(engine).stakes(match).to_payoff(np.array([0, equity])).tolist()
    return (after - before) / (1 if match.rules.is_session else 2)


def _stakes_of(seat: Seat, engine: Engine, match: Match) -> Stakes:
    stakes = judge_of(engine).stakes(match)
    return stakes if seat is match.game.mover else stakes.flipped


def _first_seats_chance(engine: Engine, match: Match, option: Option) -> float:
    chance, game = option.chances.win, match.game
    if not match.rules.is_session:
        stakes = _stakes_of(game.actor, engine, match)
        chance = float(stakes.to_payoff(np.array(option.equity)).clip(-1, 1) + 1) / 2
    return chance if game.actor is Seat.FIRST else 1 - chance
