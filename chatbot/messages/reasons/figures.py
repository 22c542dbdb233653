"""Chances, as a reason writes them."""

_CLOSE = 0.02


def shares(one: float, other: float) -> tuple[str, str]:
    """Write two chances as whole percentages, or with a decimal if they are close."""
    places = 1 if abs(one - other) < _CLOSE else 0
    return f"{one:z.{places}%}", f"{other:z.{places}%}"
