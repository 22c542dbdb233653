"""Acting in a running match."""

from chatbot.match.turns.actions import (
    decide,
    done,
    move,
    pick,
    play,
    replace_draft,
    step,
    tap,
    undo,
)
from chatbot.match.turns.drafts import (
    UNDO_SECONDS,
    Moves,
    StepRefused,
    draft_of,
    play_completed_draft,
)
from chatbot.match.turns.locking import (
    Attempt,
    TurnRefused,
    load_for_player,
    lock_for_player,
    request_repost,
    require_running,
)

__all__ = [
    "UNDO_SECONDS",
    "Attempt",
    "Moves",
    "StepRefused",
    "TurnRefused",
    "decide",
    "done",
    "draft_of",
    "load_for_player",
    "lock_for_player",
    "move",
    "pick",
    "play",
    "play_completed_draft",
    "replace_draft",
    "request_repost",
    "require_running",
    "step",
    "tap",
    "undo",
]
