"""Building the large club: a few rows through the bot, and the rest in bulk."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.large import events as large_events
from benchmarks.large import history, made_up
from benchmarks.large.stage import Stage, presses, says
from chatbot.analysis.decisions import decisions_in
from chatbot.analysis.judgements import Judgement
from chatbot.analysis.review import build_review
from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.store import claims, reviews, studies, uploads
from chatbot.identity import MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import events, matches
from chatbot.rules.dice import seeded_dice
from chatbot.rules.history import replay_events
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat

GAMES = 150
_FINISHED, _CLOSED, _RUNNING, _SESSION = map(MatchId, range(1, 5))
_DECISIONS_IN_AN_UPLOAD = 800
_FIRST_ROWS = (
    says("Ada", "/challenge 5", to="Ben"),
    says("Ben", "/accept"),
    says("Ben", "/stop"),
    presses("Ben", "concede", ""),
    says("Ada", "/challenge", to="Ben"),
    says("Ben", "/decline"),
    says("Member4", "/challenge 7 daily", to="Member5"),
    says("Member5", "/accept"),
    says("Ada", "/challenge session daily", to="Ben"),
    says("Ben", "/accept"),
    says("Mod", "/admin digest on"),
    says("Mod", "/daily on"),
    says("Mod", "/admin bar", to="Pest"),
    says("Tia/telegram", "/start"),
)


async def build(path: Path) -> None:
    unfinished = path.with_suffix(".unfinished")
    for leftover in path.parent.glob(f"{unfinished.name}*"):
        leftover.unlink()
    async with Stage.on(unfinished, first_event=1) as stage:
        await stage.restart()
        with closing(sqlite3.connect(unfinished)) as db, db:
            history.add_people(db)
        for case in _FIRST_ROWS:
            await stage.count_as_played()
            await case.prepare(stage)
        await stage.count_as_played()
        async with stage.manager.change() as change:
            await _add_reviews(change, await _play_session(change))
            await large_events.add_events(change)
        await stage.sweep_while_due()
        await stage.bot.drain()
    with closing(sqlite3.connect(unfinished)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        history.add_year(db, stage.now, finished=_FINISHED, closed=_CLOSED, running=_RUNNING)
        history.add_strangers(db)
        history.add_daily_puzzles(db, stage.now)
        _multiply_uploads(db)
    unfinished.rename(path)


async def _play_session(change: Change) -> list[Judgement]:
    """Give the session its games, judged as they are during play, and return the judgements."""
    tx, stored = change.tx, await change.lock(_SESSION)
    rules = stored.terms.rules
    state, happened = made_up.session(rules, seeded_dice(stored.seed, stored.salt), GAMES)
    await events.keep_first(tx, _SESSION, 0)
    await events.append(tx, _SESSION, 0, happened, change.now)
    await matches.save(tx, replace(stored, state=state, event_count=len(happened)))
    judged: list[Judgement] = []
    after, saved = 0, 0
    for number, moment in enumerate(replay_events(rules, happened), start=1):
        judged += map(made_up.judgement, decisions_in([(moment.before, moment.event)]))
        if len(judged) - saved >= 4:
            await reviews.add_judgements(tx, _SESSION, judged[saved:], after=after, up_to=number)
            after, saved = number, len(judged)
    return judged


async def _add_reviews(change: Change, judged: Sequence[Judgement]) -> None:
    """Use parts of the session as a match's review, as uploads, and as their puzzles."""
    tx, rules = change.tx, judged[0].analysis.match.rules
    review = build_review(rules, judged[:60], None)
    await reviews.save(tx, _FINISHED, review, "one game")
    await reviews.save_performances(tx, _FINISHED, review)
    for first in range(0, len(judged) - _DECISIONS_IN_AN_UPLOAD, _DECISIONS_IN_AN_UPLOAD):
        await _add_upload(change, rules, judged[first : first + _DECISIONS_IN_AN_UPLOAD], first)
    for first in range(0, len(judged), 60):
        some = judged[first : first + 60]
        await puzzles.add_errors(tx, PlayerId(history.ADA), some, _FINISHED, change.now)


async def _add_upload(change: Change, rules: Ruleset, part: Sequence[Judgement], at: int) -> None:
    tx, key, names = change.tx, f"{at:024x}", Pair("Ada", "Rival")
    upload = uploads.UploadReview(key, names, 0, build_review(rules, part, None))
    number = await uploads.save(tx, PlayerId(history.ADA), upload, studies.pack(part), change.now)
    await claims.add(tx, number, names, claims.Identity(key, len(part), change.now), upload.review)
    await claims.answer(tx, [number], Seat.FIRST)


def _multiply_uploads(db: sqlite3.Connection) -> None:
    """Fill Ada's uploads and puzzles up to their limits, and give Tia as many."""
    [(count,)] = db.execute("SELECT count(*) FROM uploads")
    db.execute("UPDATE claims SET needs_puzzles = false")
    times, key = 2 * uploads.UPLOADS_KEPT // count, "printf('%04x', i) || substr(key, 5)"
    number, owner = f"+ i * {count}", f"iif(i % 2, {history.TIA}, {history.ADA})"
    history.copy(db, "uploads", "true", times, id=f"id {number}", key=key, player_id=owner)
    history.copy(db, "studies", "true", times, key=key)
    older = {"fingerprint": "fingerprint || i", "played_at": "played_at - i"}
    history.copy(db, "claims", "true", times, upload_id=f"upload_id {number}", **older)
    others = {"id": "NULL", "position": "position || i"}
    answered = puzzles.ANSWERED_KEPT // puzzles.NEW_KEPT
    history.copy(db, "puzzles", "true", answered, attempts=1, **others)
    history.copy(db, "puzzles", "true", 10, player_id=f"{history.BEN} + i", **others)
