"""Describing a board for the renderer, and as alt text."""

from collections.abc import Iterable
from itertools import pairwise

from chatbot.formats.notation import join_steps, write_point
from chatbot.frozen import replace
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.people import names_of
from chatbot.match.views.practice import held_steps
from chatbot.messages.language import Translator
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import plain
from chatbot.people.store.preferences import Preferences
from chatbot.render.description import Arrow, BoardPicture, Die, Side
from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules import events
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.movement import Step
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Draft

_MOST_ARROWS = 6


def position_picture(_: Translator, match: Match, names: Pair[str] | None = None) -> BoardPicture:
    """Describe the match's current position, without arrows, ratings or clocks."""
    game, rules = match.game, match.rules
    checkers, fallback_names = game.seen_by(Seat.FIRST), Pair(_.label("White"), _.label("Black"))
    sides = (
        Side(
            checkers=checkers[seat],
            name=(names or fallback_names)[seat],
            fallback_name=fallback_names[seat],
            pips=plain(_.plural("{n} pip", "{n} pips", checkers.pips[seat])),
            score=score_of(match, seat),
        )
        for seat in Seat
    )
    variant = _.label(VARIANT_NAMES[rules.variant.name])
    return BoardPicture(
        sides=Pair(*sides),
        movement=rules.variant.movement,
        mover=game.mover,
        highlighted=match.ending.winner if match.ending else game.actor,
        heading=_.label("Crawford game") if game.crawford else variant,
        dice=tuple(map(Die, game.roll.dice)) if game.roll else (),
        cube=game.cube if rules.has_cube and not game.crawford else None,
        double_offered=game.doubled,
        bar_label=_.label("bar"),
        off_label=_.label("off"),
    )


def styled(picture: BoardPicture, preferences: Preferences) -> BoardPicture:
    """Return the picture in one reader's theme, and with home on the side that they chose."""
    return replace(picture, theme=preferences.theme or DEFAULT_THEME, home_on_left=preferences.flip)


def board_picture(_: Translator, view: BoardView) -> BoardPicture:
    """Describe a board as its viewer sees it. A draft is shown only on its own player's boards."""
    stored, match = view.stored, view.stored.match
    draft = stored.draft if view.is_viewers_turn and match.game.phase is Phase.PLAY else None
    if draft and stored.held:
        draft = match.turn.draft(held_steps(stored))
    if draft:
        match = match.changed(position=draft.position)
    picture = position_picture(_, match, names_of(stored, view.people))
    picture = replace(
        picture,
        sides=Pair(*(_with_rating_and_clock(view, seat, picture.sides[seat]) for seat in Seat)),
        bottom=view.viewpoint or Seat.FIRST,
        arrows=_recent_arrows(view),
        theme=view.theme,
        home_on_left=any(viewer.preferences.flip for viewer in view.viewers),
    )
    if draft is None:
        return picture
    picked = stored.picked
    return replace(
        picture,
        dice=_dice(draft),
        arrows=arrows_of(match.game.mover, draft.steps, is_draft=True) or picture.arrows,
        movable=frozenset(() if picked else (step.source for step in draft.next_steps())),
        picked=picked,
        reachable=frozenset(draft.reach(picked) if picked else ()),
    )


def score_of(match: Match, seat: Seat) -> str:
    """Write a player's score, as in `3/5`. Points beyond the match's length are not shown."""
    points, length = match.score[seat], match.rules.length
    return str(points) if match.rules.is_session else f"{min(points, length)}/{length}"


def alt_text(_: Translator, picture: BoardPicture) -> str:
    sides = [_side_in_words(_, side) for side in picture.sides]
    if picture.cube and picture.cube.owner is not None:
        owner = picture.sides[picture.cube.owner].name
        sides.append(_.label("{name} has the cube at {n}.", name=owner, n=picture.cube.value))
    return " ".join(sides)


def _side_in_words(_: Translator, side: Side) -> str:
    held = [f"{write_point(point)} ({count})" for point, count in enumerate(side.checkers) if count]
    return _.label(
        "{name}, {pips}, in their own numbers: {checkers}.",
        name=side.name,
        pips=side.pips,
        checkers=", ".join(reversed(held)),
    )


def _with_rating_and_clock(view: BoardView, seat: Seat, side: Side) -> Side:
    """Return `side` with the player's rating and time reserve added."""
    terms, timer = view.stored.terms, view.stored.timer
    if terms.rated:
        side = side._replace(rating=f"{view.rating(seat).points:.0f}")
    if timer and terms.clock.full_reserve(terms.rules.length):
        minutes, seconds = divmod(int(timer.reserves[seat]), 60)
        side = side._replace(clock=f"{minutes}:{seconds:02}")
    return side


def _dice(draft: Draft) -> tuple[Die, ...]:
    used = [step.die for step in draft.steps]
    faces = draft.turn.roll.dice
    return tuple(
        Die(face, faces[:at].count(face) < used.count(face)) for at, face in enumerate(faces)
    )


def _recent_arrows(view: BoardView) -> tuple[Arrow, ...]:
    """Return arrows for the unseen plays of this game: the latest that fit in `_MOST_ARROWS`."""
    arrows: tuple[Arrow, ...] = ()
    for event in reversed(view.unseen_events):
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
