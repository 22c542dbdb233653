"""The error with which every layer refuses a request: a code that carries its own message."""

from enum import Enum
from functools import partial


def N_(message: str) -> str:
    """Mark a message for the catalogues. It is translated later, when its reader is known."""
    return message


class Reason(Enum):
    """Base of the refusal codes. A member's value is its English sentence, with `{fields}`."""

    value: str


class Refusal(Exception):
    """Raised when a request is not valid or not allowed. The request has changed nothing."""

    def __init__(self, reason: Reason, **fields: object) -> None:
        super().__init__(reason.value.format(**fields))
        self.reason = reason
        self.fields = fields

    def __reduce__(self) -> tuple[object, ...]:
        """Support pickling, so that a refusal can come back from a worker process."""
        return partial(type(self), self.reason, **self.fields), ()
