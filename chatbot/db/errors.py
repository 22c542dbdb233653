"""Database errors. Each message is one line for the operator."""


class DatabaseUnusable(Exception):
    """The database cannot be opened, upgraded or copied, and trying again will not help."""


class DatabaseUnavailable(Exception):
    """The database is locked, full, corrupt or unreachable."""


def first_line(error: BaseException) -> str:
    """Return the first line of the driver's message, without the SQL that SQLAlchemy adds."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
