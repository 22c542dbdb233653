"""A match as one viewer's page shows it. `page/types.d.ts` describes the same fields.

Side 0 is the one at the bottom of the page, and side 1 the one at the top.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from chatbot.features.webboard.views import prompts
from chatbot.features.webboard.views.scene import Scene
from chatbot.match import pages
from chatbot.match.page_links import PageLinks
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.event_lines import event_line
from chatbot.match.views.people import names_of
from chatbot.match.views.picture import score_of
from chatbot.match.views.practice import MARK, held_steps
from chatbot.messages.for_pages import Json, keyboard_json, text_json
from chatbot.messages.language import Translator
from chatbot.messages.term_names import heading
from chatbot.messages.text import join, plain
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.movement import Step
from chatbot.rules.seats import Seat


@dataclass(frozen=True)
class Viewpoint:
    """A scene as it is seen from a seat or, if `seat` is None, by a spectator."""

    scene: Scene
    seat: Seat | None
    translator: Translator

    @property
    def bottom(self) -> Seat:
        return Seat.FIRST if self.seat is None else self.seat

    @cached_property
    def view(self) -> BoardView:
        return replace(self.scene.view, viewpoint=self.bottom)

    @property
    def is_playing_roll(self) -> bool:
        match = self.scene.stored.match
        is_open = not (match.ending or self.scene.stored.held)
        return is_open and match.game.phase is Phase.PLAY and match.game.mover is self.seat

    def side(self, seat: Seat | None) -> int | None:
        return None if seat is None else int(seat is not self.bottom)


def state_json(seen: Viewpoint, links: PageLinks) -> Json:
    """Describe the match. Only its own player is told of a draft."""
    _, stored, rematch = seen.translator, seen.scene.stored, seen.scene.rematch
    match, game = stored.match, stored.match.game
    crawford = _("Crawford game") if game.crawford else ()
    is_seated = seen.seat is not None
    return {
        "match": stored.id,
        "key": links.key(stored),
        "decision": stored.decision,
        "title": plain(
            join([MARK if stored.practice else (), heading(_, match.rules), crawford], " · ")
        ),
        "isSeated": is_seated,
        "isSlow": stored.terms.clock.is_slow,
        "isOver": match.ending is not None,
        "players": [_player(seen, seat) for seat in (seen.bottom, seen.bottom.other)],
        "checkers": list(map(list, game.seen_by(seen.bottom))),
        "facing": match.rules.variant.movement.facing,
        "mover": seen.side(game.mover),
        "actor": seen.side(match.ending.winner if match.ending else game.actor),
        "dice": game.roll.dice if game.roll and not match.ending else (),
        "cube": cube_json(match, seen.bottom),
        "clock": _clock(seen),
        "draft": [(s.source, s.die) for s in stored.steps] if seen.is_playing_roll else None,
        "held": _steps(held_steps(stored)) if is_seated else [],
        "isBlunder": is_seated and stored.held is not None and not stored.awaits_tutor,
        "awaitsShowing": seen.seat is not None and pages.awaits_showing(stored, seen.seat),
        "prompt": text_json(prompts.prompt(_, seen.view, seen.scene, seen.seat)),
        **{
            name: keyboard_json((row,))[0]
            for name, row in prompts.buttons(_, seen.scene, seen.seat)._asdict().items()
        },
        "rematch": links.key(rematch) if is_seated and rematch and rematch.state else None,
    }


def log_json(seen: Viewpoint, after: int) -> list[Json]:
    """Describe the scene's events that came after the match's first `after`."""
    recent = seen.view.recent
    first = seen.scene.stored.event_count - len(recent) + 1
    skipped = max(after + 1 - first, 0)
    return [
        {"number": number, **_event(seen, event)}
        for number, event in enumerate(recent[skipped:], first + skipped)
    ]


def cube_json(match: Match, bottom: Seat) -> Json | None:
    if not match.rules.has_cube or match.game.crawford:
        return None
    (value, owner), is_offered = match.game.cube, match.game.doubled and not match.ending
    side = None if owner is None else int(owner is not bottom)
    return {"value": value * (1 + is_offered), "owner": side, "isOffered": is_offered}


def _event(seen: Viewpoint, event: Event) -> Json:
    line = event_line(seen.translator, seen.view, event, seen.bottom)
    found: Json = {"kind": type(event).__name__, "text": text_json(line)}
    if not isinstance(event, events.MatchEnded):
        found["side"] = seen.side(event.seat)
    if isinstance(event, events.Rolled | events.Played):
        found["dice"] = event.roll.dice
    if isinstance(event, events.Played):
        found["steps"] = _steps(event.steps)
        found["isForced"] = event.automatic
    return found


def _steps(steps: tuple[Step, ...]) -> list[tuple[int, ...]]:
    return [(step.source, step.target, step.die, int(step.hits)) for step in steps]


def _player(seen: Viewpoint, seat: Seat) -> Json:
    stored = seen.scene.stored
    return {
        "name": names_of(stored, seen.view.people)[seat],
        "colour": int(seat),
        "score": score_of(stored.match, seat),
        "rating": f"{seen.view.rating(seat).points:.0f}" if stored.terms.rated else "",
    }


def _clock(seen: Viewpoint) -> Json | None:
    stored = seen.scene.stored
    if (timer := stored.timer) is None:
        return None
    return {
        "allowance": timer.allowance,
        "deadline": timer.deadline,
        "warning": timer.warning_period,
        "reserves": [timer.reserves[seat] for seat in (seen.bottom, seen.bottom.other)],
    }
