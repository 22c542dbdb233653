"""Working out what a file would add to a club, or why it cannot be imported."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from chatbot.features.clubs.spreadsheets.club import Club, PastResult, Totals
from chatbot.features.clubs.spreadsheets.matching import Entrant, NewGuest, Sender, match_names
from chatbot.features.clubs.spreadsheets.plan import Entry, NewResult, Plan, Summary
from chatbot.features.clubs.spreadsheets.refusals import ImportRefused
from chatbot.features.clubs.spreadsheets.repeats import KnownResults, Meeting
from chatbot.formats.spreadsheets.records import ClubSheet, RatingRow, ResultRow
from chatbot.messages.terms import read_terms
from chatbot.people.store import guests
from chatbot.ranking.fibs import Rating, rating_changes
from chatbot.ratings.store.seasons import Season
from chatbot.ratings.store.standings import Pool
from chatbot.refusal import Refusal
from chatbot.rules.clock import DAY
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.terms import Terms
from chatbot.rules.variants import Variant

MOST_RESULTS_IN_A_CLUB = 100_000
_MOST_SEASONS = 500
"""A season with a higher number is taken to be named after its year."""
_FURTHEST_AHEAD = 7 * DAY
_NEW_PLAYER = Totals()


class _Timed(NamedTuple):
    at: float
    row: ResultRow


def plan_import(
    sheet: ClubSheet, club: Club, past: Iterable[PastResult], sender: Sender, now: float
) -> Plan:
    """Return all that the sheet would add. Raises `Refusal`."""
    planner = _Planner(sheet, club, sender)
    planner.set_ratings(sheet.ratings)
    planner.add_results(planner.new_results(sheet.results, past, now), rates=not sheet.ratings)
    plan = planner.plan
    if plan.guests and len(club.guests) + len(plan.guests) > guests.MOST:
        raise Refusal(ImportRefused.GUESTS, count=len(plan.guests), limit=guests.MOST)
    if plan.results and club.result_count + len(plan.results) > MOST_RESULTS_IN_A_CLUB:
        raise Refusal(ImportRefused.FULL, limit=MOST_RESULTS_IN_A_CLUB)
    return plan


class _Planner:
    def __init__(self, sheet: ClubSheet, club: Club, sender: Sender) -> None:
        self._club, self._entrants = club, match_names(sheet, club.names, sender)
        self._defaults = read_terms(club.defaults, {}).rules
        self._seasons_ago = _seasons_ago(sheet.seasons)
        self._seasons = list(club.seasons)
        if not club.standings:
            host, current = club.seasons[-1]
            needed = max(self._seasons_ago.values(), default=0) + 1
            if sheet.seasons and max(sheet.seasons) <= _MOST_SEASONS:
                needed = max(sheet.seasons)
            self._seasons += [Season(host, number) for number in range(current + 1, needed + 1)]
        entrants = list(dict.fromkeys(self._entrants.values()))
        self._summary = Summary(
            guests=[each.name for each in entrants if isinstance(each, NewGuest)],
            unplayed=sheet.unplayed,
            season=len(self._seasons),
        )
        self.plan = Plan(self._seasons[-1], entrants, self._summary)

    def set_ratings(self, rows: list[RatingRow]) -> None:
        """Give each player their rating, unless they already have exactly that one."""
        lines: dict[tuple[Pool, Entrant], RatingRow] = {}
        for row in sorted(rows, key=lambda row: self._seasons_ago.get(row.season, 0)):
            if self._has_rating(row):
                self._summary.known_ratings += 1
                continue
            key = self._pool(row, self._variant(row)), self._entrants[row.name]
            where = {"line": row.line, "value": row.name.text}
            if (earlier := lines.setdefault(key, row)) is not row:
                raise Refusal(ImportRefused.TWICE, **where, other=earlier.line)
            if not self._totals(key).is_blank:
                raise Refusal(ImportRefused.RATED, **where)
        for key, row in reversed(lines.items()):
            points, experience = self._totals(key).rating
            gained = row.experience - experience, row.wins, row.losses
            self.plan.entries.append(Entry(key, row.points - points, row.points, gained))
            self.plan.standings[key] = _listed_totals(row)
        self._summary.ratings = len(lines)

    def _has_rating(self, row: RatingRow) -> bool:
        ago = self._seasons_ago.get(row.season, 0)
        if ago >= len(self._seasons):
            return False
        pool = self._seasons[-1 - ago].pool(self._variant(row).name)
        return self._totals((pool, self._entrants[row.name])) == _listed_totals(row)

    def new_results(
        self, rows: list[ResultRow], past: Iterable[PastResult], now: float
    ) -> list[_Timed]:
        """Return the results that the club does not have, oldest first."""
        zone = ZoneInfo(self._club.zone)
        named = {(self._entrants[row.winner], self._entrants[row.loser]) for row in rows}
        known = KnownResults((each for each in past if (each.winner, each.loser) in named), zone)
        new = []
        for row in rows:
            winner, loser = self._entrants[row.winner], self._entrants[row.loser]
            if winner == loser:
                raise Refusal(ImportRefused.SAME_PLAYER, line=row.line, value=row.winner.text)
            local = row.played_at and _in_zone(row.played_at, zone)
            at = local.timestamp() if local else now
            if at > now + _FURTHEST_AHEAD:
                raise Refusal(ImportRefused.FUTURE, line=row.line, value=f"{local:%Y-%m-%d}")
            self._summary.undated += local is None
            game = row.variant.name if row.variant else None
            if known.take(Meeting(winner, loser, local and local.date(), game, row.length)):
                self._summary.known += 1
            else:
                new.append(_Timed(at, row))
        # If the sheet lists the newest result first, each day's results are in that order too.
        times = [each.at for each in new if each.row.played_at]
        if times and times[0] > times[-1] and times == sorted(times, reverse=True):
            new.reverse()
        return sorted(new, key=lambda each: each.at)

    def add_results(self, results: list[_Timed], *, rates: bool) -> None:
        terms: dict[tuple[str, int, bool], int] = {}
        for at, row in results:
            variant, length = self._variant(row), row.length
            if length is None:
                length = self._summary.default_length = self._defaults.length or 1
            if (key := (variant.name, length, row.is_rated)) not in terms:
                terms[key] = len(terms)
                self.plan.terms.append(Terms(Ruleset(variant, length), rated=row.is_rated))
            winner, loser = self._entrants[row.winner], self._entrants[row.loser]
            if rates and row.is_rated:
                self._rate(self._pool(row, variant), winner, loser, length)
            self.plan.results.append(NewResult(winner, loser, terms[key], at, row.score))
        self._summary.results = len(results)

    def _rate(self, pool: Pool, winner: Entrant, loser: Entrant, length: int) -> None:
        """Rate the result that is about to be added. Its winner has the first seat."""
        keys = (pool, winner), (pool, loser)
        before = [self._totals(key) for key in keys]
        changes = rating_changes(before[0].rating, before[1].rating, length)
        for seat, (key, old, change) in enumerate(zip(keys, before, changes, strict=True)):
            rating = Rating(old.rating.points + change, old.rating.experience + length)
            self.plan.standings[key] = Totals(rating, old.wins + 1 - seat, old.losses + seat)
            gained, result = (length, 1 - seat, seat), len(self.plan.results)
            self.plan.entries.append(Entry(key, change, rating.points, gained, result, seat))
        self._summary.rated += 1
        self._summary.changes_old_ratings |= any(key in self._club.standings for key in keys)

    def _totals(self, key: tuple[Pool, Entrant]) -> Totals:
        pool, entrant = key
        if planned := self.plan.standings.get(key):
            return planned
        if isinstance(entrant, NewGuest):
            return _NEW_PLAYER
        return self._club.standings.get((pool, entrant), _NEW_PLAYER)

    def _pool(self, row: RatingRow | ResultRow, variant: Variant) -> Pool:
        if ago := self._seasons_ago.get(row.season, 0):
            if self._club.standings:
                raise Refusal(ImportRefused.EARLIER_SEASON, line=row.line, season=row.season)
            self._summary.has_earlier_seasons = True
        return self._seasons[-1 - ago].pool(variant.name)

    def _variant(self, row: RatingRow | ResultRow) -> Variant:
        if row.variant is None:
            self._summary.default_game = self._defaults.variant.name
        return row.variant or self._defaults.variant


def _listed_totals(row: RatingRow) -> Totals:
    return Totals(Rating(row.points, row.experience), row.wins, row.losses, is_listed=True)


def _seasons_ago(seasons: set[int]) -> dict[int | None, int]:
    """Return how many seasons each of a file's is before its last."""
    last = max(seasons, default=1)
    if last <= _MOST_SEASONS:
        return {season: last - season for season in seasons}
    return {season: ago for ago, season in enumerate(sorted(seasons, reverse=True))}


def _in_zone(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
