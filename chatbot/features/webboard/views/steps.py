"""Every legal way through a turn, so that a page can show each step without asking."""

from functools import lru_cache
from typing import NamedTuple

from chatbot.rules.position import Position
from chatbot.rules.turn import Draft, Turn

COMPLETE = 0
"""The index of the node from which no step leads, because the play is complete."""


class Edge(NamedTuple):
    source: int
    target: int
    die: int
    hits: int
    """1 or 0, which is shorter in JSON."""
    leads_to: int


@lru_cache(maxsize=16)
def step_graph(turn: Turn) -> list[list[Edge]]:
    """Return, for each draft, the steps after which a legal play can still be completed.

    Drafts with the same position and dice share a node. The last node is the start of the turn.
    """
    nodes: list[list[Edge]] = [[]]
    known: dict[tuple[Position, tuple[int, ...]], int | None] = {}

    def node_of(draft: Draft) -> int | None:
        if (key := (draft.position, draft.dice)) not in known:
            known[key] = add_node(draft)
        return known[key]

    def add_node(draft: Draft) -> int | None:
        steps, edges = list(draft.open_steps()), []
        if not steps:
            return COMPLETE if draft.position in turn.plays else None
        for step in steps:
            onward = COMPLETE if len(draft.dice) == 1 else node_of(draft.then(step))
            if onward is not None:
                edges.append(Edge(step.source, step.target, step.die, int(step.hits), onward))
        if not edges:
            return None
        nodes.append(edges)
        return len(nodes) - 1

    node_of(turn.draft())
    return nodes
