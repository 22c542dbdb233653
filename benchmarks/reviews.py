"""Our reviews beside gnubg's analysis of the same matches: PR, each decision's loss, and CPU time.

python -m benchmarks.reviews [ENGINE] [--full-depth]
python -m benchmarks.reviews [ENGINE] --variant tavla
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a worker.

import argparse
import time
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks import corpus, gnubg
from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.files import read_for_review
from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.levels import Engine, Level, engines_for
from chatbot.analysis.options import Analysis
from chatbot.analysis.review import Review, build_review
from chatbot.api import BACKGAMMON, Play, Referee, Ruleset, seeded_dice
from chatbot.engine import jobs
from chatbot.engine.analysing import rank_cube_actions, review_plays
from chatbot.rules.seats import Seat
from chatbot.rules.variants import VARIANTS, Variant

SEEDED_GAMES = 6
KINDS = {
    "checker": ("Chequerplay", "Unforced moves"),
    "cube": ("Cube", "Close or actual"),
}
"""For each kind of PR, gnubg's section and the row that counts its decisions."""


class Reviewed(NamedTuple):
    name: str
    judged: list[Judgement]
    review: Review
    cpu: float
    theirs: gnubg.Report

    def prs(self, kind: str) -> list[tuple[float, float]]:
        """Each player's PR by us and by gnubg, each over the decisions that it counts itself."""
        ours = [getattr(each, kind).pr for each in self.review.breakdowns or ()]
        section = KINDS[kind][0] if kind in KINDS else "Overall"
        return list(zip(ours, self.theirs.pr(section), strict=True))

    def counts(self, kind: str) -> list[tuple[int, int]]:
        ours = [getattr(each, kind).decisions for each in self.review.breakdowns or ()]
        return list(zip(ours, map(int, self.theirs.row(*KINDS[kind])), strict=True))

    def their_losses(self) -> list[float | None]:
        """None where gnubg has no such decision, as after an illegal play that it skipped."""
        keys = (gnubg.key_of(each.analysis.match, each.played) for each in self.judged)
        return [self.theirs.losses.get(key) for key in keys]


def agrees(ours: float, theirs: float) -> bool:
    return abs(ours - theirs) <= max(1.5, theirs / 4)


def compare_losses(pairs: Sequence[tuple[float, float]]) -> str:
    """Describe two reviews' losses for the same decisions. The second is the reference."""
    limit = Severity.DOUBTFUL.value
    mistakes = [(ours, other) for ours, other in pairs if max(ours, other) >= limit]
    same = sum((ours >= limit) == (other >= limit) for ours, other in pairs)
    errors = [ours for ours, other in pairs if other >= Severity.ERROR.value]
    claimed = [other for ours, other in pairs if ours >= Severity.ERROR.value]
    return (
        f"{len(pairs)} decisions, {same / max(len(pairs), 1):.1%} agree on whether it is a mistake;"
        f" {sum(each < limit for each in errors)} of {len(errors)} errors missed,"
        f" {sum(each < limit for each in claimed)} of {len(claimed)} unconfirmed;"
        f" mean gap in loss {_mean_gap(pairs):.4f}, and {_mean_gap(mistakes):.4f} in mistakes"
    )


def against_gnubg(engine: Engine, *, with_full_depth: bool) -> None:
    print(f"Matches from {corpus.SOURCE}. gnubg's PR is half of its error rate.")
    print("Each pair is ours, then gnubg's. * marks a PR not within 1.5 or a quarter of gnubg's.")
    columns = "checker PR", "decisions", "cube PR", "decisions", "overall PR", "CPU"
    print(f"{'file':18}" + "".join(f"{column:>14} " for column in columns))
    matches = []
    for name, data in corpus.match_files().items():
        matches.append(_reviewed(engine, name, data))
        _print_players(matches[-1])
    for kind in (*KINDS, "overall"):
        prs = [pair for match in matches for pair in match.prs(kind)]
        close = sum(agrees(*pair) for pair in prs)
        print(f"{kind} PR agrees for {close} of {len(prs)} players; mean gap {_mean_gap(prs):.2f}")
    for kind in KINDS:
        ours, theirs = map(
            sum, zip(*(p for each in matches for p in each.counts(kind)), strict=True)
        )
        print(f"{kind} decisions counted: {ours} by us, {theirs} by gnubg")
    cpu, other = sum(each.cpu for each in matches), sum(each.theirs.cpu for each in matches)
    print(f"CPU {cpu:.0f} s, gnubg {other:.0f} s, {cpu / other:.2f} x", flush=True)
    _print_losses(engine, matches, with_full_depth=with_full_depth)


def against_full_depth(engine: Engine, variant: Variant) -> None:
    """gnubg has neither tavla nor narde, so these are compared with our own full search."""
    decisions = list(_seeded_decisions(variant))
    start = time.process_time()
    judged = [jobs.judge(engine, decided) for decided in decisions]
    ours = time.process_time() - start
    full = _full_depth_losses(engine, judged)
    theirs = time.process_time() - start - ours
    print(f"{variant.name}, reviewed by {engine}: {1000 * ours / len(judged):.0f} ms a turn,")
    print(f"{ours / theirs:.2f} x the time of the full depth, which leaves out luck and reasons")
    pairs = [(each.loss, loss) for each, loss in zip(judged, full, strict=True) if each.counts]
    print(compare_losses(pairs))


def _reviewed(engine: Engine, name: str, data: bytes) -> Reviewed:
    start = time.process_time()
    read = read_for_review(data, BACKGAMMON)
    judged = [jobs.judge(engine, decided) for decided in read.decisions]
    review = build_review(read.rules, judged, read.winner)
    return Reviewed(name, judged, review, time.process_time() - start, gnubg.review(data))


def _print_players(match: Reviewed) -> None:
    for seat in Seat:
        row = f"{match.name:18}"
        for kind in (*KINDS, "overall"):
            ours, theirs = match.prs(kind)[seat]
            row += f"{ours:7.1f}{theirs:7.1f}{' ' if agrees(ours, theirs) else '*'}"
            row += "{:7}{:7} ".format(*match.counts(kind)[seat]) if kind in KINDS else ""
        row += f"{match.cpu:7.1f}{match.theirs.cpu:7.1f}" if seat is Seat.FIRST else ""
        print(row, flush=True)


def _print_losses(engine: Engine, matches: Sequence[Reviewed], *, with_full_depth: bool) -> None:
    judged = [each for match in matches for each in match.judged]
    losses: dict[str, Sequence[float | None]] = {
        "review": [each.loss for each in judged],
        "gnubg": [loss for match in matches for loss in match.their_losses()],
    }
    compared = [("review", "gnubg")]
    if with_full_depth:
        losses["full depth"] = _full_depth_losses(engine, judged)
        compared += [("full depth", "gnubg"), ("review", "full depth")]
    for first, second in compared:
        rows = zip(judged, losses[first], losses[second], strict=True)
        pairs = [(a, b) for each, a, b in rows if each.counts and a is not None and b is not None]
        print(f"  {first} against {second}: {compare_losses(pairs)}", flush=True)


def _full_depth_losses(engine: Engine, judged: Sequence[Judgement]) -> list[float]:
    """Search every decision as a hint does, with the play that was made among the candidates."""
    jobs.judge_of.cache_clear()  # A new judge does not inherit the evaluations that bgsage keeps.
    judge, losses = jobs.judge_of(engine), []
    for each in judged:
        match, played = each.analysis.match, each.played
        if isinstance(played, Play):
            options = review_plays(judge, match, played, judge.move_filters)
        else:
            options, _cube = rank_cube_actions(judge, match)
        losses.append(Analysis(match, engine, tuple(options)).loss(played))
    return losses


def _seeded_decisions(variant: Variant) -> Iterator[PlayedDecision]:
    """Yield the plays of games between `medium` and `expert`."""
    for seed in range(SEEDED_GAMES):
        referee = Referee.begin(Ruleset(variant, 5), seeded_dice(b"reviews", str(seed)))
        while (match := referee.match).game.number == 1 and not match.ending:
            mover = match.game.mover
            if match.game.roll is None:
                referee = referee.roll(mover)
                continue
            player = Engine.HEURISTIC if mover is Seat.FIRST else Engine.NETWORK
            play = jobs.analyse(player, match).best.choice
            assert isinstance(play, Play)
            yield PlayedDecision(match, play)
            referee = referee.play(mover, play.steps)


def _mean_gap(pairs: Sequence[tuple[float, float]]) -> float:
    return fmean([abs(ours - theirs) for ours, theirs in pairs] or [0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", type=Engine)
    parser.add_argument("--full-depth", action="store_true", help="compare with a full search too")
    parser.add_argument("--variant", choices=VARIANTS, default=BACKGAMMON.name)
    arguments = parser.parse_args()
    variant = VARIANTS[arguments.variant]
    engine = arguments.engine or engines_for(Level.MASTER, variant, has_bgsage=True)[0]
    if variant is BACKGAMMON:
        against_gnubg(engine, with_full_depth=arguments.full_depth)
    else:
        against_full_depth(engine, variant)


if __name__ == "__main__":
    main()
