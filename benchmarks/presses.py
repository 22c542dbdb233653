"""How many presses and writes a turn costs, when real matches are replayed through the buttons."""

import asyncio
import itertools
import tempfile
from collections import Counter
from contextlib import suppress
from typing import Any

from benchmarks import corpus
from chatbot.delivery.budget import Budget
from chatbot.formats.matchfiles.replay import Decision, Replay
from chatbot.formats.notation import write_play
from chatbot.formats.reading import read_play, read_steps
from chatbot.match.turns import UNDO_SECONDS
from chatbot.messages.play_words import NOTATION, PLAIN
from chatbot.messages.screen import Layout
from chatbot.refusal import Refusal
from chatbot.rules import events
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.taps import Tap, apply_tap
from chatbot.rules.turn import Draft, Turn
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
    club: Any, replay: Replay, decisions: list[Decision], counts: Counter[str], style: str
) -> None:
    counts["games"] += 1
    number, start = counts["games"], decisions[0].before
    players = club.member(f"Left{number}"), club.member(f"Right{number}")
    rolls = [(e.roll.high, e.roll.low) for _, e in decisions if isinstance(e, events.Played)]
    rolls[0] = rolls[0][::-1] if start.game.mover else rolls[0]
    board = await club.start_match(*players, f"{replay.rules.length or 'session'} nocap", rolls)
    assert board.text.startswith(f"#{number} ")
    for player in players:
        await player.says(f"/settings buttons {style}")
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
        if len(before.turn.plays) > 1:
            count_first_taps(board, before.turn, counts)
            for label in (plain_labels if style == PLAIN else labels)(board, before, event):
                await press(event.seat, label)
            await club.wait(UNDO_SECONDS)
            assert (await club.stored(number)).match.game != now.game
    counts["writes"] += board.edits - edits


def labels(board: Any, before: Match, event: events.Played) -> Any:
    """The buttons that make a play, each chosen from the board as it then stands."""
    if plays := buttons_with(board, "move"):
        after = before.turn.draft(event.steps).position
        yield next(each for each in plays if read_play(each, before.turn).after == after)
        return
    for step in event.steps:
        words = write_play([step._replace(hits=False)])
        if not any(label.rstrip("*") == words for label in board.buttons):
            yield words.partition("/")[0]  # The steps did not fit, so the checker is picked first.
        yield next(label for label in board.buttons if label.rstrip("*") == words)


def plain_labels(board: Any, before: Match, event: events.Played) -> Any:
    """The same for plain buttons: a checker that moves on takes one tap, where there is one."""
    draft, goal = before.turn.draft(), before.turn.draft(event.steps).position

    def leads_there(draft: Draft) -> bool:
        if draft.is_spent:
            return draft.position == goal
        return any(leads_there(draft.then(step)) for step in draft.open_steps())

    def route(draft: Draft, taps: dict[str, Tap], is_fixed: bool) -> list[tuple[str, Draft]]:
        for label, tap in sorted(taps.items(), key=lambda each: -len(each[1].dice)):
            with suppress(Refusal):
                if leads_there(after := apply_tap(draft, tap)):
                    if after.is_spent or not is_fixed:
                        return [(label, after)]
                    if rest := route(after, taps, is_fixed):
                        return [(label, after), *rest]
        return []

    is_fixed = "Undo" in board.buttons
    while not draft.is_spent:
        taps = {label: tap_of(words) for label, words in buttons_with(board, "tap").items()}
        label, draft = route(draft, taps, is_fixed)[0]
        yield label


def buttons_with(board: Any, verb: str) -> dict[str, str]:
    """The words of each button that has this verb, by its label."""
    parts = {label: data.split(":") for label, data in board.buttons.items()}
    return {label: data[3] for label, data in parts.items() if data[0] == verb}


def tap_of(words: str) -> Tap:
    point, dice = words.split()
    return Tap(int(point), tuple(map(int, dice)))


def count_first_taps(board: Any, turn: Turn, counts: Counter[str]) -> None:
    """Try every move button on the untouched turn, by the function that its handler calls."""
    for verb in ("tap", "hop", "move"):
        for words in buttons_with(board, verb).values():
            counts["buttons"] += 1
            with suppress(Refusal):
                draft = turn.draft()
                apply_tap(draft, tap_of(words)) if verb == "tap" else read_steps(words, draft)
                counts["accepted"] += 1


async def main() -> None:
    for (name, room), style in itertools.product(ROOMS.items(), (PLAIN, NOTATION)):
        counts: Counter[str] = Counter()
        with tempfile.TemporaryDirectory() as folder:
            async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
                club.outlet.room = room
                club.outlet.new_budget = NothingSpare if room.has_few_edits else Budget
                for replay in corpus.matches():
                    for game in replay.games:
                        if decisions := unbroken(game.decisions):
                            await replay_game(club, replay, decisions, counts, style)
        turns = counts["turns"]
        print(
            f"{name}, {style}, {turns} turns from {corpus.SOURCE}: "
            f"{counts['presses'] / turns:.2f} presses and {counts['writes'] / turns:.2f} required "
            f"writes a turn; {counts['accepted'] / counts['buttons']:.1%} of the buttons work first"
        )


if __name__ == "__main__":
    asyncio.run(main())
