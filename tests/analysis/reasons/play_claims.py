"""What each clause about a checker play claims.

A check is given the best play `b`, the other play `o`, and the clause's figures in order.
"""

from itertools import pairwise

from tests.analysis.reasons.measures import POINTS, unplayable

_OUTSIDE, _INSIDE = range(1, 19), range(19, 25)


def _fewer(measure):
    """The figures are the two plays' measures, and the best play's is the smaller."""
    return lambda b, o, ours, other: measure(b) == ours < other == measure(o)


def _more(measure):
    return lambda b, o, ours, other: measure(b) == ours > other == measure(o)


def _none(measure):
    """The best play's measure is 0. The other's is not, and is the figure if there is one."""
    return lambda b, o, *other: measure(b) == 0 < measure(o) and other in ((), (measure(o),))


def _one(check):
    return lambda b, o, point: check(b, o, [point])


def _swapped(check):
    return lambda b, o, *figures: check(o, b, *figures)


def _makes(b, o, points):
    return all(b.holds(p) and not o.holds(p) and not b.held_before(p) for p in points)


def _keeps(b, o, points):
    return all(b.holds(p) and not o.holds(p) and b.held_before(p) for p in points)


def _anchor(check):
    return lambda b, o, point: point >= 18 and b.is_in_their_way(point) and check(b, o, [point])


def _hits(b, o, point):
    return point in b.hits - o.hits and len(b.hits) > len(o.hits)


def _near_head(head, waiting):
    def check(b, o, points):
        is_held = all(b.holds(p) and not o.holds(p) and 0 < head - p <= 6 for p in points)
        return b.is_narde and is_held and waiting(b) > 0

    return check


def _is_row(points):
    return len(points) > 2 and all(one - other == 1 for one, other in pairwise(points))


def _prime(b, o, points):
    is_row = _is_row([b.other_number(point) for point in points]) or _is_row(points[::-1])
    return (
        is_row and all(map(b.blocks, points)) and len(points) == b.longest_block > o.longest_block
    )


def _behind_block(b, o, points, ours=0, other=None):
    counts = [play.on(points[0], 24) for play in (b, o)]
    is_block = _is_row(points) and all(map(b.is_blocked, points))
    return is_block and ours == counts[0] < counts[1] and other in (None, counts[1])


def _splits(b, o, points):
    ours, others = ({p for p in play.occupied if 18 <= p < 25} for play in (b, o))
    return set(points) == ours and len(ours) > len(others) and b.on(18, 24) == o.on(18, 24)


def _jumps(b, o, point):
    rows = (range(low, low + 3) for low in range(point - 5, point - 2))
    is_over_block = any(all(map(b.is_blocked, row)) for row in rows)
    return is_over_block and b.mine[point] > 0 == o.mine[point] and not b.is_blocked(point - 6)


def _is_open(b, o, point):
    return not (b.holds(point) or o.holds(point) or b.held_before(point) or b.is_blocked(point))


def _builders(b, o, point, ours, other):
    def spares(play):
        return sum(play.mine[point + die] == 1 or play.mine[point + die] > 2 for die in range(1, 7))

    return _is_open(b, o, point) and _more(spares)(b, o, ours, other)


def _passes(b, o, point, *figures):
    check = (_fewer if figures else _none)(lambda play: play.moved_below(point))
    return _is_open(b, o, point) and check(b, o, *figures)


def _entry_failures(play):
    assert play.after.theirs[25]
    return sum(not turn.plays for turn in play.replies)


def _pips_to_home(play):
    return sum(max(point - 6, 0) * play.mine[point] for point in play.occupied)


def _finishers(play):
    return sum(any(after.is_won for after in turn.plays) for turn in play.next_turns)


def _gammons(chance, margin, *, is_won, is_mars):
    """The chance changes as is said, and that margin is worth more than the one below it."""

    def check(b, o, other, ours):
        match, rules, cube = b.match, b.rules, b.match.game.cube
        winner = match.game.mover if is_won else match.game.mover.other
        needs = rules.length - match.score[winner] if rules.length else 1000
        counts = needs > (margin - 1) * cube.value and margin <= rules.worst_margin
        counts &= not (rules.jacoby and cube.owner is None) and is_mars != rules.variant.has_cube
        chances = [getattr(play.chances, chance) for play in (b, o)]
        return counts and [ours, other] == chances and (float(ours) > float(other)) == is_won

    return check


def _wins(b, o, ours, other):
    return [ours, other] == [b.chances.win, o.chances.win] and float(ours) > float(other)


def _shots(points):
    return lambda play: play.shots(points)


_their_head = _near_head(12, lambda play: play.after.theirs[24])
_own_head = _near_head(24, lambda play: play.mine[24])

CLAIMS = {
    "hits on the #-point, setting the opponent back # pips": lambda b, o, point, pips: (
        _hits(b, o, point)
        and 25 - b.other_number(point) == pips == b.after.pips[1] - o.after.pips[1]
    ),
    "hits on the #-point, so the opponent must first come in from the bar": _hits,
    "puts more checkers on the bar, by hitting on points @": lambda b, o, points: (
        set(points) == b.hits and b.after.theirs[25] > o.after.theirs[25]
    ),
    "hits on the #-point rather than the #-point, "
    "which sets the opponent further back": lambda b, o, ours, other: (
        (b.hits - o.hits, o.hits - b.hits) == ({ours}, {other}) and b.lead > o.lead
    ),
    "leaves fewer shots: # of the 36 rolls can hit, instead of #": _fewer(_shots(POINTS)),
    "leaves fewer shots outside the opponent's home: # of .* 36 .* there, instead of #": _fewer(
        _shots(_OUTSIDE)
    ),
    "leaves fewer shots in the opponent's home: # of .* 36 .* there, instead of #": _fewer(
        _shots(_INSIDE)
    ),
    "leaves no shot, while the other play can be hit by # of the 36 rolls": _none(_shots(POINTS)),
    "leaves no shot outside the opponent's home, while the other .* by # of the 36 rolls": _none(
        _shots(_OUTSIDE)
    ),
    "leaves no shot in the opponent's home, while the other .* by # of the 36 rolls": _none(
        _shots(_INSIDE)
    ),
    "leaves fewer blots that can be hit: # instead of #": _fewer(lambda play: len(play.exposed)),
    "risks less: a blot that is hit loses at most # pips?, instead of #": _fewer(
        lambda play: 25 - min(play.exposed)
    ),
    "makes next turn safer: # of the 36 rolls would leave a blot, instead of #": _fewer(
        lambda play: play.rolls_leaving_a_blot
    ),
    "stays safe next turn, when the other play would "
    "leave a blot with # of the 36 rolls": lambda b, o, rolls: (
        not b.shots() and b.rolls_leaving_a_blot == 0 < rolls == o.rolls_leaving_a_blot
    ),
    "clears its rearmost point, the #-point, which gets harder later": lambda b, o, point: (
        max(b.occupied) < point == max(o.occupied)
        and b.held_before(point)
        and not any(b.before[point + 1 :])
        and b.is_in_their_way(point)
    ),
    "makes the #-point": _one(_makes),
    "makes the #-point, and so holds # of "
    "its six home points instead of #": lambda b, o, point, *held: (
        point <= 6
        and _makes(b, o, [point])
        and _more(lambda play: sum(map(play.holds, range(1, 7))))(b, o, *held)
    ),
    "makes points @": _makes,
    "keeps the #-point, which the other play gives up": _one(_keeps),
    "keeps points @, which the other play gives up": _keeps,
    "makes the #-point, which is more useful than the #-point": lambda b, o, ours, other: (
        _makes(b, o, [ours]) and _makes(o, b, [other])
    ),
    "makes it harder to come in from the bar: # of the 36 rolls fail, instead of #": _more(
        _entry_failures
    ),
    "has a longer block in the opponent's way: points @ in a row": _prime,
    "puts a checker on the #-point, ready to make that point next": lambda b, o, point: (
        (b.before[point], b.mine[point], o.mine[point]) == (0, 1, 0)
        and b.on(point + 1, point + 6) > 0
    ),
    "prepares to make the #-point, with spare checkers on # of "
    "the six points behind it instead of #": _builders,
    "spreads its checkers better, leaving # "
    "on the crowded #-point instead of #": lambda b, o, ours, point, other: (
        b.mine[point] == ours < other == o.mine[point] > 4
    ),
    "puts fewer checkers out of play on points 1 and 2: # instead of #": _fewer(
        lambda play: play.moved_below(3)
    ),
    "wastes no checker deep in the home, on point 1 or 2": _none(lambda play: play.moved_below(3)),
    "moves fewer checkers past the #-point, which is still to be made: # instead of #": _passes,
    "moves no checker past the #-point, which is still to be made": _passes,
    "makes an anchor on the #-point, a safe base for the back checkers": _anchor(_makes),
    "keeps the anchor on the #-point, a safe base for the back checkers": _anchor(_keeps),
    "holds an anchor on the #-point, which "
    "is harder to block than the #-point": lambda b, o, ours, other: (
        18 <= ours < other and b.holds(ours) > o.holds(ours) and o.holds(other) > b.holds(other)
    ),
    "gets the back checkers moving, leaving # on points 18 to 24 instead of #": _fewer(
        lambda play: play.on(18, 24)
    ),
    "brings the back checkers out, leaving none on points 18 to 24": _none(
        lambda play: play.on(18, 25)
    ),
    "splits the back checkers over points @, for more ways to move up or escape": _splits,
    "splits the back checkers over points @, for more chances to hit": lambda b, o, points: (
        _splits(b, o, points) and b.is_in_their_way(points[0])
    ),
    "has a back checker on the #-point, from which a 6 jumps the opponent's block": _jumps,
    "stays on the #-point for a chance to "
    "hit, being # pips behind in the race": lambda b, o, point, pips: (
        b.before[point] > 0
        and max(o.occupied) < point == max(b.occupied)
        and b.is_in_their_way(point)
        and b.lead == -pips
    ),
    "gets past the last opposing checker, with a lead of # pips in the race": lambda b, o, pips: (
        o.has_contact > b.has_contact and b.lead == pips
    ),
    "keeps a chance to hit, instead of racing from # pips? behind": lambda b, o, pips: (
        b.has_contact > o.has_contact and o.lead == -pips
    ),
    "takes more off the head, leaving # there instead of #": _fewer(lambda play: play.mine[24]),
    "clears the head, so that no checker can be shut in there": _none(lambda play: play.mine[24]),
    "holds the #-point, in the way of the opponent's head": _one(_their_head),
    "holds points @, in the way of the opponent's head": _their_head,
    "holds the #-point, where checkers from its own head can land": _one(_own_head),
    "holds points @, where checkers from its own head can land": _own_head,
    "blocks more of the opponent's rolls: # of the 36 "
    "cannot be played in full, instead of #": _more(lambda play: unplayable(play.replies)),
    "keeps more moves for next turn: # of the 36 rolls "
    "cannot be played in full, instead of #": _fewer(lambda play: unplayable(play.next_turns)),
    "can play every roll in full next turn, while the other play spoils # of the 36": _none(
        lambda play: unplayable(play.next_turns)
    ),
    "leaves fewer checkers behind the opponent's block on points @: # instead of #": _behind_block,
    "leaves no checker behind the opponent's block on points @": _behind_block,
    "moves a checker off the #-point, where "
    "# of its 6 moves are blocked": lambda b, o, point, dice: (
        b.mine[point] < min(b.before[point], o.mine[point])
        and dice == sum(b.is_blocked(point - die) for die in range(1, 7))
    ),
    "leaves no straggler on the #-point: its "
    "last checker is on the #-point": lambda b, o, other, ours: (
        max(b.occupied) == ours < other == max(o.occupied)
    ),
    "holds more points in the opponent's way: # instead of #": _more(
        lambda play: sum(map(play.blocks, POINTS))
    ),
    "has a spare checker, which can move without giving up its point, on more points outside "
    "the home: # instead of #": _more(lambda play: sum(play.mine[p] > 1 for p in range(7, 24))),
    "bears off more checkers: # instead of #": _more(lambda play: play.moved_below(1)),
    "brings more checkers home, leaving # outside instead of #": _fewer(
        lambda play: play.on(7, 25)
    ),
    "brings every checker home, ready to bear off": _none(lambda play: play.on(7, 25)),
    "wastes less of the roll: bringing every checker "
    "home takes another # pips? instead of #": _fewer(_pips_to_home),
    "finishes next turn with # of the 36 rolls, instead of #": _more(_finishers),
    "leaves no gap on the #-point, so fewer dice miss in bearing off": lambda b, o, point: (
        point <= 6
        and b.mine[point] > 0 == o.mine[point]
        and b.mine[1:7].count(0) < o.mine[1:7].count(0)
    ),
    "raises the chance of winning a gammon from % to %": _gammons(
        "win_gammon", 2, is_won=True, is_mars=False
    ),
    "raises the chance of winning a mars from % to %": _gammons(
        "win_gammon", 2, is_won=True, is_mars=True
    ),
    "cuts the risk of losing a gammon from % to %": _gammons(
        "lose_gammon", 2, is_won=False, is_mars=False
    ),
    "cuts the risk of losing a mars from % to %": _gammons(
        "lose_gammon", 2, is_won=False, is_mars=True
    ),
    "cuts the risk of losing a backgammon, which counts triple, from % to %": _gammons(
        "lose_backgammon", 3, is_won=False, is_mars=False
    ),
    "cuts the risk of losing a koks from % to %": _gammons(
        "lose_backgammon", 3, is_won=False, is_mars=True
    ),
    "That is worth the risk: # of the 36 rolls can hit, instead of #": _more(_shots(POINTS)),
    "That is worth the risk: # of the 36 rolls can hit "
    "outside the opponent's home, instead of #": _more(_shots(_OUTSIDE)),
    "That is worth leaving more shots in the opponent's home": lambda b, o: (
        b.shots(_INSIDE) > o.shots(_INSIDE)
    ),
    "That matters more than hitting on the #-point": _swapped(_hits),
    "That matters more than having a longer block": lambda b, o: o.longest_block > b.longest_block,
    "That matters more than making the #-point": _swapped(_one(_makes)),
    "That is worth giving up the #-point": _swapped(_one(_keeps)),
    "That matters more than making an anchor on the #-point": _swapped(_anchor(_makes)),
    "That is worth giving up the anchor on the #-point": _swapped(_anchor(_keeps)),
    "That matters more than taking a checker off the head": lambda b, o: (
        b.is_narde and o.mine[24] < b.mine[24]
    ),
    "That is worth bearing off fewer checkers": lambda b, o: b.mine[0] < o.mine[0],
    "That is worth winning less often: % of games instead of %": lambda b, o, ours, other: _wins(
        o, b, other, ours
    ),
    "No single feature explains it, but the best play wins % of games instead of %": _wins,
    "No single feature explains the difference": lambda b, o: b.chances.win < o.chances.win + 0.01,
}
