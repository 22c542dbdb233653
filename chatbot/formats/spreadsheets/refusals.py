"""Why a spreadsheet cannot be read, and the limits on one."""

from chatbot.refusal import N_, Reason, Refusal

MOST_BYTES = 5_000_000
MOST_RESULTS = 10_000
MOST_RATINGS = 10_000
MOST_PLAYERS = 5_000
MOST_LINES = 100_000
LONGEST_NAME = 130
"""Telegram allows a first and a last name of 64 characters each."""


class BadSheet(Reason):
    """A `{value}` is text from the file, which must be quoted before it is shown."""

    TOO_LARGE = N_("That file is too large to import: the limit is {limit} MB.")
    TOO_LONG = N_(
        "That file is too long. One import takes up to {results} results, {ratings} ratings and "
        "{players} players, in {lines} lines. Split it into several files."
    )
    NOT_UTF8 = N_('I cannot read that file. In your spreadsheet, save it as "CSV UTF-8".')
    NO_HEADER = N_(
        "I found no row of column names. For ratings it needs {ratings}, and for results {results}."
    )
    TWO_COLUMNS = N_("Line {line} has two columns called {value}. Rename or remove one.")
    QUOTES = N_("Line {line} has a quotation mark that does not pair up. Close it or remove it.")
    EXTRA_CELL = N_(
        "Line {line} has more cells than there are columns: {value} is left over. Put quotation "
        "marks around a cell that has a comma or semicolon in it."
    )
    EMPTY = N_("That file has column names, but no rows to import.")
    MISSING = N_("Line {line} has nothing in the column {column}. Fill it in, or remove the row.")
    RECORD = N_("Line {line}: {value} is not a kind of record. Write one of these: {choices}.")
    NAME = N_("Line {line}: {value} cannot be a name. Write up to {most} letters on one line.")
    NUMBER = N_(
        "Line {line}: {value} does not fit the column {column}. Write a number from {least} to "
        "{most}, such as {example}."
    )
    GAME = N_("Line {line}: I do not know the game {value}. Write one of these: {choices}.")
    YES_OR_NO = N_("Line {line}: {value} does not say whether the match is rated. Write yes or no.")
    SCORE = N_(
        "Line {line}: {value} is not a score such as 5-3. If your spreadsheet turns scores into "
        "dates, use two columns: {choices}."
    )
    WINNER = N_("Line {line}: the winner, {value}, is neither of the players. Check the spelling.")
    DATE = N_("Line {line}: I cannot read the date {value}. Write it like 2026-12-31.")
    DAY_OR_MONTH = N_(
        "Line {line}: I cannot tell the day from the month in {value}. Write the dates like "
        "2026-12-31 or 31.12.2026."
    )


def too_long() -> Refusal:
    return Refusal(
        BadSheet.TOO_LONG,
        results=MOST_RESULTS,
        ratings=MOST_RATINGS,
        players=MOST_PLAYERS,
        lines=MOST_LINES,
    )


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(BadSheet.TOO_LARGE, limit=MOST_BYTES // 1_000_000)
