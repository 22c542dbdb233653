"""Scenes of tournaments, leagues and ladders. The member whose name comes first always wins."""

import itertools
import time
from functools import partial
from math import inf

from tests.faults import oracle
from tests.faults.mortal import HURRIED_CLOCK, SHORT_READY_CHECK
from tests.faults.traffic import matches
from tests.faults.traffic.matches import CLOCK, OFFER_BETWEEN, PLAYER_OF, accounts
from tests.faults.traffic.scene import PATIENCE

_NAMES = "Ada", "Ben", "Cem", "Dora"
_PAIRINGS_OF_FOUR = {"knockout": 3, "swiss": 4, "roundrobin": 6, "double": 6}
_HELD_IN = """SELECT tournaments.id FROM tournaments JOIN chats ON chats.id = chat_id
    WHERE external_id = ?"""
_AT_STAGE = "SELECT 1 FROM tournaments WHERE id = ? AND stage = ?"
_ENTERED = f"SELECT 1 FROM entrants WHERE tournament_id = ? AND player_id = {PLAYER_OF}"
_NAME_OF = (
    "(SELECT name FROM entrants JOIN players ON players.id = player_id WHERE entrants.id = {})"
)
_PAIRINGS = f"""SELECT match_id, {_NAME_OF.format("first_id")}, {_NAME_OF.format("second_id")},
    {_NAME_OF.format("winner_id")} FROM pairings WHERE tournament_id = ?"""
_DECIDED = "SELECT count(*) FROM pairings WHERE tournament_id = ? AND decided"
_MISSED = """SELECT 1 FROM pairings
    WHERE tournament_id = ? AND decided AND first_id IS NOT NULL AND second_id IS NOT NULL"""


async def tournament(scene):
    system = scene.choose.choice(list(_PAIRINGS_OF_FOUR))
    event, members = await _open(scene, "tournament", 4, system)
    await _start(scene, "tournament", event, members)
    while pairings := scene.sql(f"{_PAIRINGS} AND NOT decided", event):
        match, *names, _winner = pairings[0]
        winner, loser = (members[name] for name in sorted(names))
        if scene.choose.random() < 0.3:
            await _report(scene, event, members, winner, loser)
        elif match:
            await matches.get_ready(scene, match, (winner, loser))
            await matches.play_out(scene, match, winner, loser)
        await scene.stored(
            f"{_AT_STAGE} UNION SELECT 1 FROM pairings WHERE tournament_id = ? AND NOT decided",
            event,
            "finished",
            event,
        )
    await _require_results(scene, event, _PAIRINGS_OF_FOUR[system])
    await scene.until(lambda: members["Ada"].newest("Ada wins the tournament"))


async def league(scene):
    event, members = await _open(scene, "league", 3)
    await _start(scene, "league", event, members)
    for winner, loser in itertools.combinations(members.values(), 2):
        if scene.choose.random() < 0.3:
            await _report(scene, event, members, winner, loser)
        else:
            await _offer_and_play(scene, "league", "play", winner, loser)
    await _require_results(scene, event, 3)
    await scene.until(lambda: members["Ada"].newest("Ada wins the league"))


async def ladder(scene):
    """They join in reverse order, so each winner climbs."""
    event, members = await _open(scene, "ladder", 3)
    ada, ben, cem = members.values()
    for winner, loser in ((ben, cem), (ada, ben)):
        await _offer_and_play(scene, "ladder", "challenge", winner, loser)
    await scene.do(ada, partial(ada.sends, "ladder", action="end"), _AT_STAGE, event, "finished")
    await _require_results(scene, event, 2)
    rungs = """SELECT name FROM entrants JOIN players ON players.id = player_id
        WHERE tournament_id = ? ORDER BY seed"""
    assert scene.sql(rungs, event) == [("Ada",), ("Ben",), ("Cem",)]


async def missed_ready_check(scene, meanwhile=None):
    """Nobody presses Ready, and the oracle judges the time that they had."""
    scene.may_be_abandoned = False
    event, members = await _open(scene, "tournament", 3, "knockout", f"{HURRIED_CLOCK}s")
    watch = scene.chat.watches[scene.room] = _CheckWatch()
    try:
        await _start(scene, "tournament", event, members)
        if meanwhile:
            await scene.until(lambda: watch.shown_at < inf)
            await meanwhile(scene)
        await scene.stored(_MISSED, event, patience=3 * PATIENCE)  # Kills hold its time.
    finally:
        del scene.chat.watches[scene.room]
    faults = [each for each in scene.faults if each.platform in (None, scene.chat.name)]
    sight = oracle.Sight(group=[(watch.shown_at, inf)])
    spare = oracle.judge_timeout(sight, faults, time.monotonic(), SHORT_READY_CHECK)
    scene.storm.figures["Usable time before a no-show, beyond the allowance"].append(spare)


class _CheckWatch:
    """When a chat was first shown a ready check."""

    shown_at = inf

    def written(self, message, *, is_response_lost):
        if "Ready" in message.buttons:
            self.shown_at = min(self.shown_at, time.monotonic())

    def refused(self, room, edited, status, *, is_optional):
        """A check whose edit is refused can still be pressed."""


async def _open(scene, command, size, words="", clock=CLOCK):
    members = {name: scene.member(name, moderates=name == "Ada") for name in _NAMES[:size]}
    director = members["Ada"]
    create = partial(director.sends, command, action="create", options=f"{words} {clock}")
    [(event,)] = await scene.do(director, create, _HELD_IN, str(scene.room))
    for member in reversed(members.values()):
        join = partial(member.sends, command, action="join")
        await scene.do(member, join, _ENTERED, event, *accounts(member))
    return event, members


async def _start(scene, command, event, members):
    director = members["Ada"]
    await scene.do(
        director, partial(director.sends, command, action="start"), _AT_STAGE, event, "running"
    )
    await scene.stored(_PAIRINGS, event)


async def _offer_and_play(scene, command, action, winner, loser):
    offer = partial(winner.sends, command, action=action, options=loser.name)
    [(match,)] = await scene.do(winner, offer, OFFER_BETWEEN, *accounts(winner, loser))
    await matches.accept(scene, loser, match)
    await matches.play_out(scene, match, winner, loser)


async def _report(scene, event, members, winner, loser):
    """The director records that the pairing was played over the board."""
    director, [(before,)] = members["Ada"], scene.sql(_DECIDED, event)
    report = partial(director.sends, "result", options=f"{winner.name} {loser.name}")
    await scene.do(director, report, f"SELECT 1 WHERE ({_DECIDED}) > ?", event, before)


async def _require_results(scene, event, count):
    await scene.stored(_AT_STAGE, event, "finished")
    pairings = scene.sql(_PAIRINGS, event)
    assert [winner for *_rest, winner in pairings] == [min(row[1:3]) for row in pairings]
    assert len(pairings) == count
    assert scene.sql(_HELD_IN, str(scene.room)) == [(event,)]
    ended = """SELECT count(*) FROM matches JOIN chats USING (community_id)
        WHERE external_id = ? AND status IN ('finished', 'recorded')"""
    assert scene.sql(ended, str(scene.room)) == [(count,)]


SCENES = tournament, league, ladder, missed_ready_check
