"""How many presses and writes a turn costs, when real matches are replayed through the buttons."""

import asyncio
import tempfile
from collections import Counter
from typing import Any

from benchmarks import corpus
from chatbot.delivery.budget import Budget
from chatbot.formats.matchfiles.replay import Decision, Replay
from chatbot.formats.notation import write_play
from chatbot.formats.reading import read_play
from chatbot.messages.screen import Layout
from chatbot.rules import events
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from tests.support.club import TestClub

ROOMS = {"Discord": Layout(5, 5), "A Telegram group": Layout(5, 20, has_few_edits=True)}
_CUBE_BUTTONS = {events.Doubled: "Double", events.Took: "Take", events.Dropped: "Drop"}


class NothingSpare(Budget):
    """Drops every preview, so that only the writes that play needs are counted."""

    def has_spare(self, now: float) -> bool:
        return False


def unbroken(decisions: list[Decision]) -> list[Decision]:
    """A game up to its first illegal play, which no button makes."""
    plays = 0
    for index, (before, event) in enumerate(decisions):
        if before.game.turns != plays:
            return decisions[:index]
        plays += isinstance(event, events.Played)
    return decisions


async def replay_game(
    club: Any, replay: Replay, decisions: list[Decision], counts: Counter[str]
) -> None:
    counts["games"] += 1
    number, start = counts["games"], decisions[0].before
    players = club.member(f"Left{number}"), club.member(f"Right{number}")
    rolls = [(e.roll.high, e.roll.low) for _, e in decisions if isinstance(e, events.Played)]
    rolls[0] = rolls[0][::-1] if start.game.mover else rolls[0]
    board = await club.start_match(*players, f"{replay.rules.length or 'session'} nocap", rolls)
    assert board.text.startswith(f"#{number} ")
    await club.arrange(match=number, score=start.score, crawford=start.game.crawford)
    edits = board.edits

    async def press(seat: int, label: str) -> None:
        counts["presses"] += 1
        await players[seat].presses(board, label)

    for before, event in decisions:
        now: Match = (await club.stored(number)).match
        counts["turns"] += isinstance(event, events.Played)
        if now.ending or now.game.number > 1 or now.game.turns > before.game.turns:
            assert not isinstance(event, events.Played) or len(before.turn.plays) <= 1
            continue  # It was forced, and has been played.
        if not isinstance(event, events.Played):
            if _CUBE_BUTTONS[type(event)] not in board.buttons:
                break  # A dead cube, which we do not offer.
            await press(now.game.actor, _CUBE_BUTTONS[type(event)])
            continue
        if now.game.phase is Phase.ROLL:
            await press(event.seat, "Roll")
        assert len(before.turn.plays) <= 1 or (await club.stored(number)).match.turn == before.turn
        for label in labels(board, before, event) if len(before.turn.plays) > 1 else ():
            await press(event.seat, label)
    counts["writes"] += board.edits - edits


def labels(board: Any, before: Match, event: events.Played) -> Any:
    """The buttons that make a play, each chosen from the board as it then stands."""
    if "Done" not in board.buttons:
        after = before.turn.draft(event.steps).position
        yield next(each for each in board.buttons if read_play(each, before.turn).after == after)
        return
    for step in event.steps:
        words = write_play([step._replace(hits=False)])
        if not any(label.rstrip("*") == words for label in board.buttons):
            yield words.partition("/")[0]  # The steps did not fit, so the checker is picked first.
        yield next(label for label in board.buttons if label.rstrip("*") == words)
    yield "Done"


async def main() -> None:
    for name, room in ROOMS.items():
        counts: Counter[str] = Counter()
        with tempfile.TemporaryDirectory() as folder:
            async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
                club.outlet.room = room
                club.outlet.new_budget = NothingSpare if room.has_few_edits else Budget
                for replay in corpus.matches():
                    for game in replay.games:
                        if decisions := unbroken(game.decisions):
                            await replay_game(club, replay, decisions, counts)
        turns = counts["turns"]
        print(
            f"{name}, {turns} turns from {corpus.SOURCE}: {counts['presses'] / turns:.2f} presses "
            f"and {counts['writes'] / turns:.2f} required writes a turn"
        )


if __name__ == "__main__":
    asyncio.run(main())
