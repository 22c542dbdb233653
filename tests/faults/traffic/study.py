"""Scenes that need an engine: practice, uploads and their puzzles, and the daily puzzle."""

import re
from functools import partial

from tests.adapters.players import stored_match
from tests.faults.traffic import matches
from tests.faults.traffic.matches import PLAYER_OF, accounts
from tests.faults.traffic.scene import ENGINE_PATIENCE
from tests.features.reviews.files import file_of, zipped
from tests.support.practice import LONG_RACE

_ENGINE_REPLY = 20
_UPLOADS = f"SELECT id FROM uploads WHERE player_id = {PLAYER_OF}"


async def practice(scene):
    """Play with the tutor, take the play back, give up, and have the match reviewed."""
    await scene.await_steady_life()
    ada = scene.member("Ada")
    has_tutor = f"SELECT 1 FROM players WHERE id = {PLAYER_OF} AND CAST(settings AS text) LIKE ?"
    turn_on = partial(ada.sends, "settings", options="tutor on")
    await scene.do(ada, turn_on, has_tutor, *accounts(ada), '%"tutor": true%')
    seated = f"SELECT match_id FROM seats WHERE player_id = {PLAYER_OF}"
    begin = partial(ada.sends, "computer", position=LONG_RACE)
    [(match,)] = await scene.do(ada, begin, seated, *accounts(ada))
    start = stored_match(scene.storm.bot, match)

    await _play_with_tutor(scene, ada, match)
    await matches.press_on_board(scene, ada, match, "takeback", "")
    assert stored_match(scene.storm.bot, match) == start
    await _play_with_tutor(scene, ada, match)
    await matches.give_up(scene, ada, match)
    assert scene.sql(seated, *accounts(ada)) == [(match,)]
    review = partial(ada.sends, "review", match=f"#{match}")
    await scene.converse(partial(scene.ask, ada, review, "Ada: PR", wait=_ENGINE_REPLY))


async def _play_with_tutor(scene, ada, match):
    """Make a play, even if the tutor holds it as a blunder, and wait for the computer's."""
    [(revision, count)] = scene.sql("SELECT revision, event_count FROM matches WHERE id = ?", match)
    press = partial(matches.press_on_board, scene, ada, match, patience=ENGINE_PATIENCE)
    is_judged = f"revision > {revision + 1} AND NOT awaits_computer"
    await press(*matches.any_decision(scene, match), is_judged)
    if scene.sql("SELECT 1 FROM matches WHERE id = ? AND event_count = ?", match, count):
        scene.storm.counts["played", "blunders held by the tutor"] += 1
        await press("playon", "", f"event_count > {count} AND NOT awaits_computer")


async def upload_and_puzzle(scene):
    """Send a match twice, step through its review, and answer a puzzle from it with two presses."""
    await scene.await_steady_life()
    ada, seed = scene.member("Ada").privately, scene.choose.randrange(5)
    upload = partial(ada.uploads, file_of(seed, turns=8))

    async def study():
        summary = await scene.ask(ada, upload, "Zoë: PR", wait=_ENGINE_REPLY)
        if "I am Yan" in summary.buttons:
            await scene.ask(ada, partial(ada.presses, summary, "I am Yan"), "as Yan")
        summary = await scene.ask(ada, upload, label="Step through", wait=_ENGINE_REPLY)
        await scene.ask(ada, partial(ada.presses, summary, "Step through"), "1 of ")
        return await scene.ask(ada, partial(ada.sends, "progress"), "Work on next")

    progress = await scene.converse(study)
    assert re.search(r"\b1 match\b", progress.text), progress.text
    assert len(scene.sql(_UPLOADS, *accounts(ada))) == 1

    ask = partial(scene.ask, ada, partial(ada.sends, "puzzle"), "Puzzle", wait=_ENGINE_REPLY)
    puzzle = await scene.converse(ask)
    answered = f"SELECT attempts FROM puzzles WHERE player_id = {PLAYER_OF} AND attempts > 0"
    first, second = [data for data in puzzle.buttons.values() if data.startswith("solve")][:2]
    await ada.presses(puzzle, data=first)
    await scene.do(ada, partial(ada.presses, puzzle, data=second), answered, *accounts(ada))
    assert scene.sql(answered, *accounts(ada)) == [(1,)]


async def archive(scene):
    """Its review carries on after a kill. One of its three matches is a copy of another."""
    await scene.await_steady_life()
    ada = scene.member("Ada")
    files = {f"{at}.mat": file_of(at % 2, ("Zoë", f"Yan {at % 2}")) for at in range(3)}
    upload = partial(ada.uploads, zipped(files))
    await scene.converse(partial(scene.ask, ada, upload, ".zip", wait=_ENGINE_REPLY))
    await scene.until(lambda: ada.newest("I have reviewed"), patience=ENGINE_PATIENCE)
    assert len(scene.sql(_UPLOADS, *accounts(ada))) == 2


async def daily_puzzle(scene):
    """Each member answers twice, and only the first answer counts."""
    await scene.await_steady_life()
    ada, room = scene.member("Ada", moderates=True), str(scene.room)
    scheduled = """SELECT 1 FROM daily_schedules JOIN chats ON chats.id = chat_id
        WHERE external_id = ?"""
    await scene.do(ada, partial(ada.sends, "daily", action="on", variant="tavla"), scheduled, room)
    post = await scene.until(lambda: ada.newest("Daily puzzle 1 · "), patience=ENGINE_PATIENCE)
    first, second = list(post.buttons.values())[:2]
    answer_of = f"SELECT place FROM daily_answers WHERE player_id = {PLAYER_OF}"
    members = ada, scene.member("Ben"), scene.member("Cem")
    for member in members:
        answer = partial(member.presses, post, data=first)
        await scene.do(member, answer, answer_of, *accounts(member))
        await member.presses(post, data=second)
    turn_off = partial(ada.sends, "daily", action="off")
    await scene.do(ada, turn_off, f"SELECT 1 WHERE NOT EXISTS ({scheduled})", room)
    assert [scene.sql(answer_of, *accounts(member)) for member in members] == [[(0,)]] * 3
    puzzles = (
        "SELECT number FROM daily_puzzles JOIN chats USING (community_id) WHERE external_id = ?"
    )
    assert scene.sql(puzzles, room) == [(1,)]


SCENES = practice, upload_and_puzzle, archive, daily_puzzle
