"""The result of one check that `doctor` makes."""

from enum import Enum
from typing import NamedTuple


class Health(Enum):
    OK = "ok"
    NOTE = "note"
    """Nothing is wrong, but the operator has something to know or to do."""
    FAULT = "FAULT"


class Check(NamedTuple):
    health: Health
    text: str
