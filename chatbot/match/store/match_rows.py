"""Turning a match into the columns of its row, and back."""

import json
import logging
from functools import lru_cache
from typing import Any

from sqlalchemy import Row

from chatbot.analysis.levels import Engine, stored_level
from chatbot.formats.matchfiles.proof import EarlierSeed
from chatbot.identity import Handle, Platform
from chatbot.match.store import analyses, snapshot
from chatbot.match.store.records import (
    NOBODY_AWAY,
    Adjournment,
    Held,
    Offer,
    OutageWatch,
    Practice,
    Remark,
    Report,
    Status,
    StoredMatch,
)
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import Timer
from chatbot.rules.game import NOBODY
from chatbot.rules.match import Match
from chatbot.rules.seats import Pair, Seat

log = logging.getLogger(__name__)


class Damaged(Reason):
    MATCH = N_("The record of match #{match} is damaged. Whoever hosts me can restore it.")


def decode_or_refuse(row: Row[Any]) -> StoredMatch:
    try:
        return _from_row(row)
    except (ValueError, LookupError, TypeError) as damage:
        log.error("Match %d does not decode: %r", row.id, damage)
        raise Refusal(Damaged.MATCH, match=row.id) from None


def columns(stored: StoredMatch) -> dict[str, object]:
    ending = stored.state and stored.state.ending
    report = stored.report if stored.status is Status.RECORDED else None
    report = None if report and report.is_void else report
    return {
        "community_id": stored.community,
        "status": stored.status.value,
        "snapshot": snapshot.encode(
            snapshot.Snapshot(stored.terms, stored.state, stored.has_acted, stored.ready)
        ),
        **draft_columns(stored),
        "invited_handle": stored.invited and stored.invited.name,
        "decision": stored.decision,
        "event_count": stored.event_count,
        "opened_at": stored.opened_at,
        "failed_moves": stored.failed_moves,
        **clock_columns(stored),
        "winner": report.winner if report else ending and ending.winner,
        "report": stored.report and stored.report._asdict(),
        "practice": stored.practice and stored.practice._asdict(),
        "ended_at": stored.ended_at,
        "awaits_computer": stored.awaits_computer,
        "adjournment": stored.adjournment and stored.adjournment._asdict(),
        "forgiven": list(stored.forgiven) if any(stored.forgiven) else None,
        "away_until": list(stored.away_until) if any(stored.away_until) else None,
        "on_page": list(stored.on_page) if any(stored.on_page) else None,
    }


def draft_columns(stored: StoredMatch) -> dict[str, object]:
    return {
        "draft": {
            "steps": snapshot.encode_steps(stored.steps),
            "picked": stored.picked,
            "undo_to": stored.undo_to,
            "completed_at": stored.completed_at,
            "since": stored.needed_revision,
            "warning_repeated": stored.warning_repeated,
            "time_renewed": stored.time_renewed,
            "came_late_to_page": stored.came_late_to_page,
            **({"held": _encode_held(stored.held)} if stored.held else {}),
        },
        "salt": stored.salt,
        "revision": stored.revision,
    }


def clock_columns(stored: StoredMatch) -> dict[str, object]:
    timer, watch = stored.timer, stored.watch
    return {
        "allowance": timer and timer.allowance,
        "deadline": timer and timer.deadline,
        "warned": bool(timer and timer.warned),
        "reserves": timer and list(timer.reserves),
        "clock_platform": watch and watch.platform.value,
        "clock_since": watch and watch.since,
        "wake_at": stored.wake_at,
    }


@lru_cache(maxsize=2048)
def _snapshot(text: str) -> snapshot.Snapshot:
    """Decode a snapshot. The cache lets a turn's presses and boards share its legal plays."""
    return snapshot.decode(json.loads(text))


@lru_cache(maxsize=2048)
def _from_row(row: Row[Any]) -> StoredMatch:
    """Decode a row. A press usually finds the row that its board was drawn from."""
    terms, state, has_acted, ready = _snapshot(row.snapshot)
    draft = json.loads(row.draft)
    return StoredMatch(
        id=row.id,
        community=row.community_id,
        terms=terms,
        players=Pair(row.first, row.second),
        seed=row.seed,
        created_at=row.created_at,
        status=Status(row.status),
        offer=Offer(row.offer),
        code=row.code,
        ready=ready,
        invited=row.invited_handle and Handle(row.invited_handle),
        rematch_of=row.rematch_of,
        salt=row.salt,
        state=state,
        has_acted=has_acted,
        steps=snapshot.decode_steps(draft["steps"]),
        picked=draft["picked"],
        undo_to=tuple(draft.get("undo_to", ())),
        completed_at=draft.get("completed_at"),
        decision=row.decision,
        revision=row.revision,
        warning_repeated=draft.get("warning_repeated", False),
        time_renewed=draft.get("time_renewed", False),
        came_late_to_page=draft.get("came_late_to_page", False),
        needed_revision=draft.get("since", 0),
        event_count=row.event_count,
        opened_at=row.opened_at,
        failed_moves=row.failed_moves,
        timer=None
        if row.allowance is None
        else Timer(row.allowance, row.deadline, row.warned, Pair(*json.loads(row.reserves))),
        watch=row.clock_platform and OutageWatch(Platform(row.clock_platform), row.clock_since),
        wake_at=row.wake_at,
        ended_at=row.ended_at,
        level=row.level and stored_level(row.level),
        engine=row.engine and Engine(row.engine),
        adjournment=row.adjournment and _adjournment(**json.loads(row.adjournment)),
        forgiven=Pair(*json.loads(row.forgiven)) if row.forgiven else NOBODY,
        away_until=Pair(*json.loads(row.away_until)) if row.away_until else NOBODY_AWAY,
        on_page=Pair(*json.loads(row.on_page)) if row.on_page else NOBODY,
        report=row.report and _report(**json.loads(row.report)),
        practice=row.practice and _practice(**json.loads(row.practice)),
        held=_decode_held(draft["held"], state) if state and "held" in draft else None,
        earlier_seeds=tuple(
            EarlierSeed(**each | {"seed": bytes.fromhex(each["seed"])})
            for each in (json.loads(row.earlier_seeds) if row.earlier_seeds else ())
        ),
    )


def _adjournment(told: list[bool], came_back: list[bool], **rest: Any) -> Adjournment:
    return Adjournment(told=Pair(*told), came_back=Pair(*came_back), **rest)


def _report(winner: int, score: list[int] | None, **flags: Any) -> Report:
    return Report(Seat(winner), (score[0], score[1]) if score else None, **flags)


def _practice(remark: str | None, **rest: Any) -> Practice:
    return Practice(remark=Remark(remark) if remark else None, **rest)


def _encode_held(held: Held) -> snapshot.Json:
    blunder = held.blunder and analyses.encode_mistake(held.blunder)
    return {"choice": analyses.encode_choice(held.choice), "blunder": blunder}


def _decode_held(data: snapshot.Json, state: Match) -> Held:
    blunder = data["blunder"] and analyses.decode_mistake(data["blunder"])
    return Held(analyses.decode_choice(data["choice"], state), blunder)
