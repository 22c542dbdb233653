"""Findings that hold in every game: coming home, bearing off, and gammons."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import Outcome, margin_matters
from chatbot.analysis.reasons.rolls import rolls_reaching
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF
from chatbot.rules.variants import NARDE, Margin

_FEW_GAMMONS = 0.02
"""The smallest difference in the chance of a gammon that is worth telling."""


def bearing_off(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play takes more checkers off, leaves more rolls that finish, or fills a gap."""
    off = [each.mine[OFF] - each.start.mine[OFF] for each in (best, played)]
    if off[0] > off[1]:
        weight = (0.15 if _is_racing(best, played) else 0.05) * (off[0] - off[1])
        yield Finding(weight, Topic.RACING, Fact(Kind.OFF, off[0], off[1]))
    if not _is_racing(best, played) or best.after.is_won or played.after.is_won:
        return
    if best.mine[OFF] >= CHECKERS - 4:
        ours, others = _finishing_rolls(best), _finishing_rolls(played)
        if ours > others:
            fact = Fact(Kind.FINISHING_ROLLS, ours, others)
            yield Finding(0.04 * (ours - others), Topic.RACING, fact)
    gaps = [{p for p in range(1, HOME + 1) if not each.mine[p]} for each in (best, played)]
    filled = [point for point in gaps[1] - gaps[0] if point < rearmost(best.mine)]
    if filled and len(gaps[0]) < len(gaps[1]) and (max(filled) > 3 or best.mine[OFF]):
        yield Finding(0.03, Topic.RACING, Fact(Kind.FILLS_GAP, points=(max(filled),)))


def bearing_in(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play, in a race, brings more checkers home or nearer to it."""
    if not _is_racing(best, played):
        return
    outside = [sum(each.mine[HOME + 1 :]) for each in (best, played)]
    if outside[0] < outside[1]:
        weight = 0.06 * (outside[1] - outside[0])
        yield Finding(weight, Topic.RACING, Fact(Kind.OUTSIDE, outside[0], outside[1]))
    ours, others = _pips_to_home(best), _pips_to_home(played)
    if ours < others:
        weight = 0.025 * (others - ours)
        yield Finding(weight, Topic.RACING, Fact(Kind.PIPS_TO_HOME, ours, others))


def gammons(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find a change in gammons that counts at this score, and outweighs the change in wins."""
    match, ours, others = best.match, best.chances, played.chances
    mover, wins = match.game.mover, ours.win - others.win
    won = Fact(Kind.WINS_GAMMONS, ours.win_gammon, others.win_gammon)
    lost = Fact(Kind.SAVES_GAMMONS, ours.lose_gammon, others.lose_gammon)
    triple = Fact(Kind.SAVES_TRIPLES, ours.lose_backgammon, others.lose_backgammon)
    for margin, winner, gain, fact in (
        (Margin.GAMMON, mover, won.best - won.played, won),
        (Margin.GAMMON, mover.other, lost.played - lost.best, lost),
        (Margin.BACKGAMMON, mover.other, triple.played - triple.best, triple),
    ):
        if margin_matters(margin, match, winner) and gain >= max(_FEW_GAMMONS, 1.5 * wins):
            yield Finding(gain, Topic.GAMMONS, fact)


def _is_racing(best: Outcome, played: Outcome) -> bool:
    """Return whether the mover has nothing left to do but to get home and bear off."""
    if not (best.has_contact or played.has_contact):
        return True
    if best.match.rules.variant is NARDE:
        last = rearmost(best.start.mine)
        return last <= 2 * HOME or rearmost(best.start.theirs) <= 2 * HOME
    saved = played.chances.lose_gammon - best.chances.lose_gammon
    is_at_stake = margin_matters(Margin.GAMMON, best.match, best.match.game.mover.other)
    return is_at_stake and best.chances.win < 0.1 and saved > 0.01


def _pips_to_home(outcome: Outcome) -> int:
    return sum((point - HOME) * outcome.mine[point] for point in range(HOME + 1, BAR + 1))


def _finishing_rolls(outcome: Outcome) -> int:
    return rolls_reaching(outcome.after, outcome.match.rules, lambda after: after.is_won)
