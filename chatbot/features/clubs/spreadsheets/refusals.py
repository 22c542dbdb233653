"""Why a file that can be read cannot be imported into this club."""

from chatbot.refusal import N_, Reason


class ImportRefused(Reason):
    """A `{value}` is text from the file, which must be quoted before it is shown."""

    NAMESAKES = N_(
        "Line {line}: several players are called {value}. Give this one's number from /admin "
        "export in a column called {column}."
    )
    SAME_PLAYER = N_(
        "Line {line}: {value} is both the winner and the loser. If they are two players, give each "
        "a different name."
    )
    TWICE = N_("Line {line}: {value} already has a rating on line {other}. Remove one of the rows.")
    RATED = N_(
        "Line {line}: {value} already has a rating in this club. Remove the row, or start a new "
        "season with /admin season."
    )
    EARLIER_SEASON = N_(
        "Line {line} is of an earlier season, {season}, which only a club without ratings can "
        "import. Remove that season's rows."
    )
    FUTURE = N_("Line {line}: the date {value} is in the future. Correct it.")
    GUESTS = N_(
        "That file names {count} players whom I do not know here, and a club can have at most "
        "{limit} guests. Remove some rows."
    )
    FULL = N_("An import cannot take a club past {limit} results. Import ratings alone instead.")
    GONE = N_("That import has expired, or was already confirmed or cancelled.")
    CHANGED = N_(
        "The club has changed since the preview, so nothing was imported. Send the file again."
    )
    UNFINISHED = N_("I am still importing a file that names one of the two. Try again in a minute.")
