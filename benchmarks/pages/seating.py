"""A Telegram group's running matches, each at a random stage, stored before the bot starts."""

import random
import time
from dataclasses import replace
from typing import Any

from chatbot.identity import Address, MatchId, Person, Place, Platform
from chatbot.match import progress
from chatbot.rules.game import Phase
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.seats import Pair
from tests.support.club import Member, TestClub
from tests.support.standin import Message, User

DOUBLES, TAKES = 0.06, 0.6
"""The chances that a player doubles when they may, and that they take a double."""
_FIRST_MESSAGE = 1_000_000
"""Above the ids that the stand-in will give."""


def players_of(table: int) -> list[Any]:
    return [User(2 * table + seat, f"{side}{table}") for seat, side in enumerate(("Left", "Right"))]


async def seat(url: str, group: int, matches: int, length: int) -> list[Any]:
    """Begin matches 1 to `matches` through the bot's own commands, and return their messages."""
    place, choose = Place(Address(Platform.TELEGRAM, str(group)), str(group)), random.Random(1)
    async with TestClub.open(url) as club:
        club.dice, club.now = None, time.time()
        await club.restart()
        for table in range(1, matches + 1):
            left, right = (
                Member(club, Person(Address(Platform.TELEGRAM, str(user.id)), user.name), place)
                for user in players_of(table)
            )
            await left.says(f"/challenge {length} live", right)
            await right.sends(f"accept:{table}:0:")
            async with club.bot.manager.change() as change:
                stored = await change.lock(MatchId(table))
                stage = choose.choice(_stages(progress.referee_of(change, stored), choose))
                await progress.advance(change, replace(stored, has_acted=Pair(True, True)), stage)
        await club.bot.drain()
        club.sql("UPDATE boards SET message_id = message_id + ?", _FIRST_MESSAGE)
        return [
            Message(int(each.id) + _FIRST_MESSAGE, group, picture=each.picture and b"a board")
            for each in club.messages
        ]


def _stages(referee: Referee, choose: random.Random) -> list[Referee]:
    """Play the match out much as the pages will, and return it as it was after each decision."""
    stages = []
    while not (referee := referee.settle(Pair(Habits(), Habits()))).match.ending:
        stages.append(referee)
        game = referee.match.game
        if game.phase is Phase.ROLL:
            referee = (referee.double if choose.random() < DOUBLES else referee.roll)(game.actor)
        elif game.phase is Phase.ANSWER:
            referee = (referee.take if choose.random() < TAKES else referee.drop)(game.actor)
        else:
            plays = (play.steps for play in referee.match.turn.plays.values())
            rearmost = max(plays, key=lambda steps: sum(step.source for step in steps))
            referee = referee.play(game.actor, rearmost)
    return stages[1:]
