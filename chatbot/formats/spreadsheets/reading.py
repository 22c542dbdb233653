"""Reading a club's members, ratings and results from an export or an organiser's own sheet."""

import re
from functools import cache
from itertools import chain

from chatbot.formats.folding import fold_accents, without_controls
from chatbot.formats.spreadsheets import refusals
from chatbot.formats.spreadsheets.columns import Column, has_ratings, has_results, word_key
from chatbot.formats.spreadsheets.dates import read_dates
from chatbot.formats.spreadsheets.numbers import Bounds, read_number, read_score
from chatbot.formats.spreadsheets.records import (
    ClubSheet,
    MemberRow,
    Name,
    RatingRow,
    Record,
    ResultRow,
)
from chatbot.formats.spreadsheets.refusals import LONGEST_NAME, BadSheet
from chatbot.formats.spreadsheets.table import Header, Row, read_table
from chatbot.formats.variant_names import variant_named
from chatbot.refusal import Refusal
from chatbot.rules.ruleset import MAX_LENGTH, SESSION
from chatbot.rules.variants import VARIANTS, Variant

_RATING = Bounds(100, 4000, example=1500, is_whole=False)
_COUNT = Bounds(0, 1_000_000, example=5)
_LENGTH = Bounds(1, MAX_LENGTH, example=5)
_SEASON = Bounds(1, 9999, example=1)
_CONTROL = re.compile(r"[\x00-\x08\n-\x1f\x7f]")
_RECORDS = {record.value: record for record in Record}
_YES = {word_key(word) for word in ("yes", "y", "true", "1", "evet", "doğru", "да", "истина")}
_NO = {word_key(word) for word in ("no", "n", "false", "0", "hayır", "yanlış", "нет", "ложь")}
_PLAYED = {"", "played", "board"}
_BLANKS = {"-", "–", "—", "N/A", "n/a", "#N/A"}
"""What people write in place of a number, a game or a date that they do not have."""


def read_sheet(data: bytes) -> ClubSheet:
    """Read a CSV file. Raises `Refusal`, with a `BadSheet` reason."""
    header, rows = read_table(data)
    reader = _Reader(header)
    if first := next(rows, None):
        # In an organiser's sheet, a column called "record" holds wins and losses.
        has_records = word_key(first.cells.get(Column.RECORD, "")) in _RECORDS
        for row in chain([first], rows):
            reader.add(row, has_records=has_records)
    return reader.finish()


class _Reader:
    def __init__(self, header: Header) -> None:
        self._header, self._sheet = header, ClubSheet()
        self._names: set[Name] = set()
        self._dates: dict[int, str] = {}
        self._key, self._variant_named = cache(word_key), cache(variant_named)
        self._usual = Record.RATING if has_ratings(header.places) else Record.MEMBER
        if has_results(header.places):
            self._usual = Record.RESULT

    def add(self, row: Row, *, has_records: bool) -> None:
        sheet, season = self._sheet, self._whole(row, Column.SEASON, _SEASON)
        if season:
            sheet.seasons.add(season)
        if row.cells.keys() == {Column.SEASON}:
            return
        record = self._record(row) if has_records else self._usual
        if record is Record.MEMBER:
            sheet.members.append(MemberRow(self._name(row, Column.NAME, Column.ID), line=row.line))
        elif record is Record.RATING:
            sheet.ratings.append(self._rating(row, season))
        elif record is Record.RESULT and self._is_unplayed(row):
            sheet.unplayed += 1
        elif record is Record.RESULT:
            sheet.results.append(self._result(row, season))
        if (
            len(sheet.results) > refusals.MOST_RESULTS
            or len(sheet.ratings) > refusals.MOST_RATINGS
            or len(self._names) > refusals.MOST_PLAYERS
        ):
            raise refusals.too_long()

    def finish(self) -> ClubSheet:
        sheet, dates = self._sheet, read_dates(self._dates)
        if not (sheet.members or sheet.ratings or sheet.results):
            raise Refusal(BadSheet.EMPTY)
        sheet.results = [row._replace(played_at=dates.get(row.line)) for row in sheet.results]
        return sheet

    def _record(self, row: Row) -> Record:
        text = self._required(row, Column.RECORD)
        if record := _RECORDS.get(self._key(text)):
            return record
        raise Refusal(BadSheet.RECORD, line=row.line, value=text, choices=", ".join(Record))

    def _rating(self, row: Row, season: int | None) -> RatingRow:
        name = self._name(row, Column.NAME, Column.ID)
        points = self._number(row, Column.RATING, _RATING)
        experience, wins, losses = (
            self._whole(row, column, _COUNT) or 0
            for column in (Column.EXPERIENCE, Column.WINS, Column.LOSSES)
        )
        variant = self._variant(row)
        return RatingRow(name, season, variant, points, experience, wins, losses, row.line)

    def _is_unplayed(self, row: Row) -> bool:
        if self._key(row.cells.get(Column.HOW, "")) not in _PLAYED:
            return True
        is_decided = _optional(row, Column.OPPONENT) and _optional(row, Column.WINNER)
        return Column.LOSER not in self._header.places and not is_decided

    def _result(self, row: Row, season: int | None) -> ResultRow:
        winner = self._name(row, Column.WINNER, Column.WINNER_ID)
        scores = Column.WINNER_SCORE, Column.LOSER_SCORE
        if Column.LOSER in self._header.places:
            loser = self._name(row, Column.LOSER, Column.LOSER_ID)
        else:
            winner, loser, is_opponent = self._sides(row, winner)
            if Column.PLAYER_SCORE in self._header.places:
                own, other = Column.PLAYER_SCORE, Column.OPPONENT_SCORE
                scores = (other, own) if is_opponent else (own, other)
        if day := _optional(row, Column.DATE):
            clock = row.cells.get(Column.TIME, "")
            self._dates[row.line] = f"{day} {clock}" if ":" in clock and ":" not in day else day
        is_session = self._key(row.cells.get(Column.LENGTH, "")) == "session"
        length = SESSION if is_session else self._whole(row, Column.LENGTH, _LENGTH)
        variant, score = self._variant(row), self._score(row, *scores)
        is_rated = self._is_rated(row) and not is_session
        return ResultRow(winner, loser, None, season, variant, length, score, is_rated, row.line)

    def _sides(self, row: Row, winner: Name) -> tuple[Name, Name, bool]:
        """Return a pairing's winner and loser, and whether the winner is its `opponent`."""
        player = self._name(row, Column.NAME, Column.ID)
        opponent = self._name(row, Column.OPPONENT, Column.OPPONENT_ID)
        for compared in (str, fold_accents):
            for won, lost in ((player, opponent), (opponent, player)):
                if compared(won.text) == compared(winner.text) and winner.id in ("", won.id):
                    if won.text == lost.text and not winner.id:
                        return winner, winner, False
                    return won, lost, won is opponent
        raise Refusal(BadSheet.WINNER, line=row.line, value=winner.text)

    def _score(self, row: Row, winners: Column, losers: Column) -> tuple[int, int] | None:
        if _optional(row, winners) or _optional(row, losers):
            return int(self._number(row, winners, _COUNT)), int(self._number(row, losers, _COUNT))
        if not (text := _optional(row, Column.SCORE)):
            return None
        if score := read_score(text):
            return score
        choices = f"{Column.WINNER_SCORE}, {Column.LOSER_SCORE}"
        raise Refusal(BadSheet.SCORE, line=row.line, value=text, choices=choices)

    def _is_rated(self, row: Row) -> bool:
        text = row.cells.get(Column.RATED, "yes")
        if (key := self._key(text)) not in _YES and key not in _NO:
            raise Refusal(BadSheet.YES_OR_NO, line=row.line, value=text)
        return key in _YES

    def _variant(self, row: Row) -> Variant | None:
        if not (text := _optional(row, Column.GAME)):
            return None
        if variant := self._variant_named(text[:LONGEST_NAME]):
            return variant
        raise Refusal(BadSheet.GAME, line=row.line, value=text, choices=", ".join(VARIANTS))

    def _name(self, row: Row, column: Column, id_column: Column) -> Name:
        text = self._required(row, column)
        if column is Column.NAME:
            text = f"{text} {row.cells.get(Column.SURNAME, '')}".rstrip(" ")
        if len(text) > LONGEST_NAME or _CONTROL.search(text):
            raise Refusal(BadSheet.NAME, line=row.line, value=text, most=LONGEST_NAME)
        given_id = without_controls(_optional(row, id_column)).strip().removesuffix(".0")
        name = Name(" ".join(text.split()), given_id)
        if column is not Column.WINNER or Column.LOSER in self._header.places:
            self._names.add(name)
        return name

    def _whole(self, row: Row, column: Column, bounds: Bounds) -> int | None:
        return int(self._number(row, column, bounds)) if _optional(row, column) else None

    def _number(self, row: Row, column: Column, bounds: Bounds) -> float:
        text = self._required(row, column)
        if (number := read_number(text, bounds)) is None:
            place = {"line": row.line, "column": self._header.heading(column)}
            raise Refusal(BadSheet.NUMBER, value=text, **place, **bounds._asdict())
        return number

    def _required(self, row: Row, column: Column) -> str:
        if column not in row.cells:
            raise Refusal(BadSheet.MISSING, line=row.line, column=self._header.heading(column))
        return row.cells[column]


def _optional(row: Row, column: Column) -> str:
    text = row.cells.get(column, "")
    return "" if text in _BLANKS else text
