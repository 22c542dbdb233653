"""Describing a table for the renderer, and for those who cannot see it."""

from collections.abc import Iterable
from itertools import pairwise

from chatbot.formats.notation import join_steps, write_point
from chatbot.render.description import Arrow, BoardPicture, Die, Side
from chatbot.rules import events
from chatbot.rules.game import Phase
from chatbot.rules.movement import Step
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Draft
from chatbot.ui.language import Translator
from chatbot.ui.screens.table import Table
from chatbot.ui.screens.terms import VARIANT_NAMES
from chatbot.ui.text import plain, quoted

_MOST_ARROWS = 12


def picture_of(_: Translator, table: Table) -> BoardPicture:
    stored, match = table.stored, table.stored.match
    game, rules = match.game, match.rules
    draft = stored.draft if game.phase is Phase.PLAY else None
    is_choosing = draft is not None and not match.ending
    position = draft.position if draft else game.position
    checkers = position if game.mover is Seat.FIRST else position.flipped()
    stand_ins = Pair(_.label("White"), _.label("Black"))
    sides = (
        Side(
            checkers=checkers[seat],
            name=quoted(table.player(seat).name),
            stand_in=stand_ins[seat],
            rating=f"{table.rating(seat).points:.0f}" if stored.terms.rated else "",
            pips=plain(_.plural("{n} pip", "{n} pips", checkers.pips[seat])),
            score=f"{match.score[seat]}" + ("" if rules.is_session else f"/{rules.length}"),
        )
        for seat in Seat
    )
    next_steps = draft.next_steps() if draft and is_choosing and not stored.picked else []
    return BoardPicture(
        sides=Pair(*sides),
        movement=rules.variant.movement,
        mover=game.mover,
        bottom=table.viewpoint or Seat.FIRST,
        highlighted=match.ending.winner if match.ending else game.actor,
        heading=plain(
            _("Crawford game") if game.crawford else _(VARIANT_NAMES[rules.variant.name])
        ),
        dice=_dice(draft) if draft else (),
        cube=game.cube if rules.has_cube and not game.crawford else None,
        double_offered=game.doubled,
        arrows=arrows_of(game.mover, stored.steps, is_draft=True) or _trails(table),
        movable=frozenset(step.source for step in next_steps),
        picked=stored.picked,
        reachable=frozenset(draft.reach(stored.picked) if draft and stored.picked else ()),
    )


def alt_text(_: Translator, picture: BoardPicture) -> str:
    sides = [
        _.label(
            "{name}, {pips}, in their own numbers: {checkers}.",
            name=side.name,
            pips=side.pips,
            checkers=", ".join(
                f"{write_point(point)} ({count})"
                for point, count in reversed(list(enumerate(side.checkers)))
                if count
            ),
        )
        for side in picture.sides
    ]
    if picture.cube and picture.cube.owner is not None:
        owner = picture.sides[picture.cube.owner].name
        sides.append(_.label("{name} has the cube at {n}.", name=owner, n=picture.cube.value))
    return " ".join(sides)


def _dice(draft: Draft) -> tuple[Die, ...]:
    used = [step.die for step in draft.steps]
    faces = draft.turn.roll.dice
    return tuple(
        Die(face, faces[:at].count(face) < used.count(face)) for at, face in enumerate(faces)
    )


def _trails(table: Table) -> tuple[Arrow, ...]:
    """Arrows for the plays in the news, as far back as the start of the game or a full board."""
    arrows: tuple[Arrow, ...] = ()
    for event in reversed(table.news):
        if isinstance(event, events.Played):
            more = arrows_of(event.seat, event.steps, is_draft=False)
            if len(arrows) + len(more) > _MOST_ARROWS:
                break
            arrows = more + arrows
        elif isinstance(event, events.GameBegan):
            break
    return arrows


def arrows_of(seat: Seat, steps: Iterable[Step], *, is_draft: bool) -> tuple[Arrow, ...]:
    steps = list(steps)
    hits = {step.target for step in steps if step.hits}
    return tuple(
        Arrow(seat, source, target, is_draft)
        for first, *stops, last in join_steps(steps)
        for source, target in pairwise([first, *(stop for stop in stops if stop in hits), last])
    )
