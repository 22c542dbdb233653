"""The ways in which a database fails. Each message is one line for the operator."""


class DatabaseUnusable(Exception):
    """The database cannot be opened, upgraded or copied, and trying again will not help."""


class DatabaseUnavailable(Exception):
    """The database is locked, full, corrupt or out of reach."""


def first_line(error: BaseException) -> str:
    """The driver's own words, without the statement that SQLAlchemy adds to them."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
