"""The columns that are understood, and their headings in English, Turkish and Russian."""

import re
from collections.abc import Collection, Sequence
from enum import StrEnum, auto

from chatbot.formats.folding import fold_accents

_LONGEST_HEADING = 60
_NOT_COMPARED = re.compile(r"\(.*\)|[\W_]")


class Column(StrEnum):
    """Each value is the heading that an export gives the column."""

    RECORD = auto()
    SEASON = auto()
    ID = auto()
    NAME = auto()
    SURNAME = auto()
    GUEST = auto()
    GAME = auto()
    RATING = auto()
    EXPERIENCE = auto()
    WINS = auto()
    LOSSES = auto()
    MATCH = auto()
    DATE = auto()
    TIME = auto()
    WINNER = auto()
    LOSER = auto()
    WINNER_ID = auto()
    LOSER_ID = auto()
    SCORE = auto()
    WINNER_SCORE = auto()
    LOSER_SCORE = auto()
    LENGTH = auto()
    RATED = auto()
    SOURCE = auto()
    OPPONENT = auto()
    OPPONENT_ID = auto()
    PLAYER_SCORE = auto()
    OPPONENT_SCORE = auto()
    HOW = auto()


# Where a file has several headings of one column, the one that is listed first is used.
_OTHER_HEADINGS = {
    Column.SEASON: "sezon, сезон",
    Column.ID: "player id",
    Column.NAME: (
        "player, player name, full name, member, player 1, player a, first name, players, "
        "oyuncu, oyuncu adı, ad soyad, adı soyadı, isim soyisim, isim, ad, adı, üye, oyuncu 1, "
        "игрок, имя игрока, фио, фамилия имя, имя и фамилия, имя, участник, игрок 1"
    ),
    Column.SURNAME: "last name, soyad, soyadı, soyisim, фамилия",
    Column.GAME: "variant, oyun, oyun türü, игра, вид игры, вариант",
    Column.RATING: (
        "elo, elo rating, current rating, starting rating, start rating, initial rating, ratings, "
        "reyting, puan, puanı, başlangıç puanı, рейтинг, эло, начальный рейтинг"
    ),
    Column.EXPERIENCE: "exp, deneyim, tecrübe, опыт",
    Column.WINS: "won, w, galibiyet, победы, побед",
    Column.LOSSES: "lost, l, mağlubiyet, yenilgi, поражения, поражений",
    Column.DATE: (
        "date played, match date, played on, played at, date time, when, timestamp, day, "
        "tarih, maç tarihi, дата, дата матча, дата игры, дата и время"
    ),
    Column.TIME: "saat, время",
    Column.WINNER: "winner name, won by, kazanan, galip, победитель, выиграл",
    Column.LOSER: "loser name, kaybeden, mağlup, yenilen, проигравший, проиграл",
    Column.SCORE: "final score, result, skor, sonuç, счёт, результат",
    Column.WINNER_SCORE: (
        "winner's score, winner points, kazanan skor, kazanan skoru, kazananın skoru, "
        "счёт победителя, очки победителя"
    ),
    Column.LOSER_SCORE: (
        "loser's score, loser points, kaybeden skor, kaybeden skoru, kaybedenin skoru, "
        "счёт проигравшего, очки проигравшего"
    ),
    Column.LENGTH: (
        "match length, match to, played to, uzunluk, maç uzunluğu, kaçta biter, "
        "длина, длина матча, матч до"
    ),
    Column.RATED: "puanlı, рейтинговый, на рейтинг",
    Column.OPPONENT: "player 2, player b, rakip, oyuncu 2, соперник, противник, игрок 2",
    Column.PLAYER_SCORE: "score 1, skor 1, счёт 1",
    Column.OPPONENT_SCORE: "score 2, skor 2, счёт 2",
}


def word_key(text: str) -> str:
    """Return a heading or keyword without case, accents, punctuation or a remark in brackets."""
    return _NOT_COMPARED.sub("", fold_accents(text[:_LONGEST_HEADING]))


_HEADINGS = {
    word_key(heading): (preference, column)
    for column in Column
    for preference, heading in enumerate([column, *_OTHER_HEADINGS.get(column, "").split(", ")])
    if heading
}


def find_columns(cells: Sequence[str]) -> dict[Column, list[int]]:
    """Return where each known column is. One has several places if its heading is repeated."""
    known = [
        (*_HEADINGS[key], at) for at, key in enumerate(map(word_key, cells)) if key in _HEADINGS
    ]
    preferred: dict[Column, int] = {}
    places: dict[Column, list[int]] = {}
    for preference, column, at in sorted(known):
        if preferred.setdefault(column, preference) == preference:
            places.setdefault(column, []).append(at)
    return places


def has_results(columns: Collection[Column]) -> bool:
    has_both_players = Column.NAME in columns and Column.OPPONENT in columns
    return Column.WINNER in columns and (Column.LOSER in columns or has_both_players)


def has_ratings(columns: Collection[Column]) -> bool:
    return Column.NAME in columns and Column.RATING in columns


def is_header(cells: Sequence[str], columns: Collection[Column]) -> bool:
    """Return whether a row with these known columns is the header of something to import.

    A list of members may have no other column, or a misspelt `rating` would go unnoticed.
    """
    is_only_members = set(columns) <= {Column.ID, Column.NAME, Column.SURNAME, Column.GUEST}
    is_all_known = len(columns) == sum(bool(cell.strip()) for cell in cells)
    has_members = Column.NAME in columns and is_only_members and is_all_known
    return has_results(columns) or has_ratings(columns) or has_members
