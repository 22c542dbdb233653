"""Lists of positions, one on each line. An ID does not name its game, so a word after it can."""

from collections.abc import Iterable

from chatbot.formats.variant_names import variant_named
from chatbot.formats.xgid import write_xgid
from chatbot.rules.match import Match
from chatbot.rules.variants import NARDE, TAVLA, Variant


def write_xgid_list(positions: Iterable[Match]) -> str:
    """Write the list. Backgammon and nackgammon are played alike, so their lines are bare XGIDs."""
    return "".join(
        f"{write_xgid(match)} {variant.name}\n"
        if (variant := match.rules.variant) in (TAVLA, NARDE)
        else f"{write_xgid(match)}\n"
        for match in positions
    )


def split_off_variant(line: str, default: Variant) -> tuple[str, Variant]:
    """Return the line and its game. If it is only an ID and a game's name, the name is removed."""
    position_id, *rest = line.replace(",", " ").replace(";", " ").split() or [""]
    named = variant_named(" ".join(rest).strip('"')) if ":" in position_id else None
    return (position_id, named) if named else (line, default)
