"""Choosing the waiting results that may be posted in one message."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from chatbot.match.store.notices import Kind, Notice

MOST_UNMERGED = 3
"""Results are merged only in a topic where more than this many wait."""
MOST_MERGED = 15
"""Telegram formats at most 100 parts of a message, and a result has up to five."""


def mergeable(waiting: Iterable[Notice]) -> dict[int, list[Notice]]:
    """Return, by the id of a result's notice, that result and the later ones that may go with it.

    They are in one topic, and no other kind of notice waits between them there.
    """
    by_topic: defaultdict[str | None, list[Notice]] = defaultdict(list)
    for notice in waiting:
        by_topic[notice.topic].append(notice)
    found: dict[int, list[Notice]] = {}
    for in_topic in by_topic.values():
        runs = [list(run) for are_results, run in groupby(in_topic, _is_result) if are_results]
        if sum(map(len, runs)) > MOST_UNMERGED:
            for run in runs:
                found |= {each.id: run[at : at + MOST_MERGED] for at, each in enumerate(run[:-1])}
    return found


def _is_result(notice: Notice) -> bool:
    return notice.kind is Kind.RESULT
