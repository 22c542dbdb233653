"""Scenes of reported results, spreadsheets, the queue, and linking and forgetting accounts."""

import re
from functools import partial

from tests.faults.traffic import matches
from tests.faults.traffic.matches import CLOCK, OFFER_BETWEEN, PLAYER_OF, accounts

_IN_CLUB = "community_id = (SELECT community_id FROM chats WHERE external_id = ?)"
_RECORDED = f"SELECT id FROM matches WHERE status = 'recorded' AND {_IN_CLUB}"
_POINTS = f"SELECT points FROM ratings JOIN pools ON pools.id = pool_id WHERE {_IN_CLUB}"
_ROWS = 40


async def reported_result(scene):
    """The opponent and a moderator confirm it at the same time, and the moderator then voids it."""
    ada, ben, cem = scene.member("Ada"), scene.member("Ben"), scene.member("Cem", moderates=True)
    room = str(scene.room)

    async def report():
        if scene.chat is scene.storm.discord:
            return await ada.sends("result", winner=ada.user, loser=ben.user)
        await scene.chat.write(ada.user, "/result", ada.user, ben.user, chat=scene.room)
        return scene.chat.last_event

    [(match,)] = await scene.do(ada, report, OFFER_BETWEEN, *accounts(ada, ben))
    offer = await matches.offer_shown(scene, ben, match, "Confirm")
    data = offer.buttons["Confirm"]
    await scene.together(
        scene.do(member, partial(member.presses, offer, data=data), _RECORDED, room)
        for member in (ben, cem)
    )
    matches.require_rated(scene, match, ada)
    void = partial(cem.sends, "admin", action="void", options=match)
    voided = "SELECT 1 FROM ledger WHERE match_id = ? AND kind = 'void'"
    await scene.do(cem, void, voided, match)
    assert scene.sql(_RECORDED, room) == [(match,)]
    assert [round(points, 6) for (points,) in scene.sql(_POINTS, room)] == [1500, 1500]


async def spreadsheet(scene):
    """The file is sent again until the bot says that it has nothing new."""
    ada, room = scene.member("Ada", moderates=True), str(scene.room)
    rows = [f"2026-03-{13 + at % 15},W{at % 7},L{at % 11},5" for at in range(_ROWS)]
    upload = partial(ada.uploads, "\n".join(["Date,Winner,Loser,Length", *rows]).encode(), "import")

    async def import_twice():
        if not scene.sql(_RECORDED, room):
            preview = await scene.ask(ada, upload, "This import would add", "Confirm")
            confirm = partial(ada.presses, preview, data=preview.buttons["Confirm"])
            await scene.ask(ada, confirm, "Imported:")
        await scene.ask(ada, upload, "nothing new to import")

    await scene.converse(import_twice)
    assert len(scene.sql(_RECORDED, room)) == _ROWS
    assert len(scene.sql(_POINTS, room)) == 7 + 11


async def queue_link_and_forget(scene):
    """Two accounts meet in the queue and are linked. Their player is forgotten in mid-match."""
    ada, other = (scene.member("Ada", chat) for chat in scene.storm.chats)
    await matches.play_out(scene, await _meet_in_queue(scene, ada, other), ada, other)
    await scene.converse(partial(_link, scene, ada, other))
    [(player,)] = scene.sql(f"SELECT {PLAYER_OF}", *accounts(ada))
    assert len(scene.sql("SELECT 1 FROM seats WHERE player_id = ?", player)) >= 2

    ben = scene.member("Ben", other.chat)
    challenge = partial(other.sends, "challenge", ben, clock=CLOCK)
    [(match,)] = await scene.do(other, challenge, OFFER_BETWEEN, *accounts(other, ben))
    await matches.accept(scene, ben, match)
    await matches.both_act(scene, match, (other, ben))
    board = other.newest(f"#{match} ")
    confirm = partial(other.presses, board, data=f"forget:0:0:{player}")
    await scene.do(other, confirm, "SELECT 1 FROM players WHERE id = ? AND name = ''", player)
    matches.require_rated(scene, match, ben)


async def _meet_in_queue(scene, *members):
    """Each scene asks for a clock of its own, and so meets nobody from another."""
    clock = f"{1000 + scene.number % 2500}s"
    queued = f"SELECT 1 FROM seats WHERE player_id = {PLAYER_OF}"
    await scene.together(
        scene.do(member, partial(member.sends, "find", clock=clock), queued, *accounts(member))
        for member in members
    )
    [(match,)] = await scene.stored(OFFER_BETWEEN, *accounts(*members))
    await matches.get_ready(scene, match, members)
    for member in members:
        in_play = f"""SELECT match_id FROM seats JOIN matches ON matches.id = match_id
            WHERE status IN ('offered', 'running') AND player_id = {PLAYER_OF}"""
        assert scene.sql(in_play, *accounts(member)) == [(match,)]
    return match


async def _link(scene, owner, other):
    is_linked = f"SELECT 1 WHERE {PLAYER_OF} = {PLAYER_OF}"
    if scene.sql(is_linked, *accounts(owner, other)):
        return
    owner, other, label = owner.privately, other.privately, "Yes, both are mine"
    offer = await scene.ask(owner, partial(owner.sends, "link"), "Send me /link ")
    code = re.search(r"/link (\S+)", offer.text)[1]
    question = await scene.ask(other, partial(other.sends, "link", code=code), label=label)
    await scene.ask(other, partial(other.presses, question, data=question.buttons[label]), "Linked")
    assert scene.sql(is_linked, *accounts(owner, other))


SCENES = reported_result, spreadsheet, queue_link_and_forget
