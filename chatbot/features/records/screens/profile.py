"""A player's rating, record, performance rating (PR) and dice statistics in one variant."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from chatbot.analysis.levels import PrLevel
from chatbot.analysis.review import Performance
from chatbot.features.records.screens.leaderboard import figures
from chatbot.features.records.store import Outcome
from chatbot.match.views.people import name
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.term_names import LEVEL_NAMES, VARIANT_NAMES
from chatbot.messages.text import Bold, Text, join, lines, quoted
from chatbot.people.store.players import Player
from chatbot.ranking.tallies import Tally, streaks
from chatbot.ratings.store.standings import Ranked
from chatbot.refusal import N_
from chatbot.render.sheets import Chart

_ENOUGH_ROLLS = 30
_ENOUGH_DECISIONS = 5
_TREND_MATCHES, _CHARTED_MATCHES = 10, 50
_UNUSUAL_DEVIATIONS = 2
"""Dice are called unusual from this many standard deviations."""


class Profile(NamedTuple):
    name: str
    variant: str
    here: Ranked | None
    everywhere: Ranked | None
    chart: tuple[float, ...]
    career: Sequence[Outcome]
    rival: Player | None


def profile_screen(_: Translator, profile: Profile) -> Screen:
    who, game = Bold(quoted(profile.name)), _.label(VARIANT_NAMES[profile.variant])
    if not (profile.career or profile.here):
        text = _("{name} has not finished a match of this game yet: {game}.", name=who, game=game)
        return Screen(text)
    people = [outcome for outcome in profile.career if not outcome.level]
    graded = [each.performance for each in profile.career if each.performance]
    graded = [performance for performance in graded if performance.decisions >= _ENOUGH_DECISIONS]
    has_rolled = not all(outcome.is_over_the_board for outcome in profile.career)
    text = lines(
        who,
        *_ratings(_, profile, game),
        *(_record(_, people, profile.rival) if people else ()),
        _against_the_computer(_, profile.career),
        _trend(_, graded),
        _dice(_, _total(profile.career)) if has_rolled else (),
    )
    prs = tuple(performance.pr for performance in graded[-_CHARTED_MATCHES:])
    chart = Chart(_.label("PR by match: lower is better"), prs) if len(prs) > 1 else None
    told = _.label("A chart of PR, match by match.") if chart else ""
    if profile.chart:
        chart = Chart(game, profile.chart, below=chart, name=quoted(profile.name))
        first, last = round(profile.chart[0]), round(profile.chart[-1])
        rating = _.label("A chart of the rating, from {first} to {last}.", first=first, last=last)
        told = f"{rating} {told}".strip()
    return Screen(text, picture=chart, alt_text=told)


def _total(career: Sequence[Outcome]) -> Tally:
    return Tally(*map(sum, zip(*(outcome.tally for outcome in career), strict=True)))


def _against_the_computer(_: Translator, career: Sequence[Outcome]) -> Text:
    scores = [
        f"{_.label(name)} {_score(results)}"
        for level, name in LEVEL_NAMES.items()
        if (results := [outcome.won for outcome in career if outcome.level is level])
    ]
    # There are too many levels by PR to list each.
    if sparring := [each.won for each in career if isinstance(each.level, PrLevel)]:
        prs = sorted({each.level.pr for each in career if isinstance(each.level, PrLevel)})
        span = f"{prs[0]}…{prs[-1]}" if len(prs) > 1 else prs[0]
        scores.append(f"pr{span} {_score(sparring)}")
    return _("Against the computer: {scores}", scores=", ".join(scores)) if scores else ()


def _trend(_: Translator, graded: Sequence[Performance]) -> Text:
    """Compare the PR of the latest matches with that of as many matches before them."""
    if not graded:
        return ()
    count = min(_TREND_MATCHES, ceil(len(graded) / 2))
    recent, before = Performance.total(graded[-count:]), graded[-2 * count : -count]
    told = _.plural(
        "PR {pr} ({grade}) in the last {n} reviewed match",
        "PR {pr} ({grade}) over the last {n} reviewed matches",
        count,
        pr=round(recent.pr, 1),
        grade=_(recent.grade),
    )
    earlier = _("{pr} before that", pr=round(Performance.total(before).pr, 1)) if before else ()
    return join([told, earlier], " · ")


def _ratings(_: Translator, profile: Profile, game: str) -> list[Text]:
    """Give each rating, with its place only if it is on the leaderboard."""
    scopes = (
        (profile.here, N_("{game} here: {figures} · place {n}"), N_("{game} here: {figures}")),
        (
            profile.everywhere,
            N_("{game} everywhere: {figures} · place {n}"),
            N_("{game} everywhere: {figures}"),
        ),
    )
    told = []
    for ranked, with_place, without_place in scopes:
        if ranked:
            line = with_place if ranked.standing.is_listed else without_place
            told.append(_(line, game=game, figures=figures(ranked.standing), n=ranked.rank))
    return told or [(game,)]


def _record(_: Translator, career: Sequence[Outcome], rival: Player | None) -> list[Text]:
    tally, results = _total(career), [outcome.won for outcome in career if outcome.won is not None]
    run, best = streaks(results)
    if run < 0:
        streak = _.plural("{n} loss", "{n} losses", -run)
    else:
        streak = _.plural("{n} win", "{n} wins", run)
    games = f"{tally.games_won}–{tally.games_lost}"
    gammons = f"{tally.gammons_won}–{tally.gammons_lost}"
    told = [
        _(
            "Matches {matches} · games {games} · gammons {gammons}",
            matches=_score(results),
            games=games,
            gammons=gammons,
        ),
        _("Streak: {streak} · most wins in a row: {n}", streak=streak, n=best),
    ]
    if rival and (against := [each.won for each in career if each.opponent == rival.id]):
        told.append(_("Against {name}: {score}", name=name(rival), score=_score(against)))
    if reported := [each.won for each in career if each.is_over_the_board]:
        told.append(_("Matches over the board: {score}", score=_score(reported)))
    if forfeits := [each.won for each in career if each.is_forfeit]:
        told.append(_("Matches decided by forfeit: {score}", score=_score(forfeits)))
    return told


def _score(results: Sequence[bool | None]) -> str:
    return f"{results.count(True)}–{results.count(False)}"


def _dice(_: Translator, tally: Tally) -> Text:
    if tally.rolls < _ENOUGH_ROLLS:
        return _("Dice: too few rolls to judge yet.")
    mean = f"{tally.spots / tally.rolls / 2:.2f}"
    facts = _(
        "Dice: rolls {rolls}; doubles {doubles}, where {expected} are expected; "
        "average die {mean}, against 3.50.",
        rolls=tally.rolls,
        doubles=tally.doubles,
        expected=round(tally.rolls / 6),
        mean=mean,
    )
    furthest = max(tally.doubles_deviation, tally.spots_deviation, key=abs)
    if abs(furthest) < _UNUSUAL_DEVIATIONS:
        luck = _("That is ordinary luck.")
    elif furthest > 0:
        luck = _("That is on the high side. Fair dice look unusual for about one player in eleven.")
    else:
        luck = _("That is on the low side. Fair dice look unusual for about one player in eleven.")
    return lines(facts, luck)
