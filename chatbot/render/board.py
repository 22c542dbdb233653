"""Drawing a board, by pasting cached sprites on a cached image of the empty board."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from chatbot.render import geometry as g
from chatbot.render import png, sprites
from chatbot.render.arrows import draw_arrow
from chatbot.render.canvas import Canvas, Patch
from chatbot.render.description import BoardPicture
from chatbot.render.geometry import Geometry, Spot
from chatbot.render.lettering import truncate_to_width, write, write_on_page
from chatbot.render.palette import indexed
from chatbot.render.paths import Box
from chatbot.render.table import empty_board, paint_point
from chatbot.render.themes import THEMES, Theme
from chatbot.render.trail import Trail
from chatbot.render.typography.names import Name, labels
from chatbot.rules.position import BAR, CHECKERS, OFF
from chatbot.rules.seats import Seat

_CUBE, _OFFERED_CUBE = 56, 76
_DIE_PITCH = sprites.DIE + 14
_POINTS = tuple(range(BAR))
_MOST_DRAWN = (CHECKERS, *[g.STACK] * 24, 1)
"""How many checkers fit in the tray, on each point and on the bar, before a count is shown."""


class _Frame(threading.local):
    """The pixels on which a thread draws each of its boards in turn."""

    def __init__(self) -> None:
        self.rows = png.Rows.of(Image.new("P", (g.WIDTH, g.HEIGHT)))
        self.image = self.rows.image()


_FRAME = _Frame()


def render(picture: BoardPicture) -> bytes:
    """Return the picture as PNG bytes."""
    return _draw(picture).encode()


def paint(picture: BoardPicture) -> Image.Image:
    rows = _draw(picture)
    image = rows.image().copy()
    image.putpalette(rows.palette)
    return image


def _draw(picture: BoardPicture) -> png.Rows:
    """Return the picture's pixels, which last until this thread draws another."""
    theme = THEMES[picture.theme]
    geometry = g.BACKGAMMON_LAYOUT if picture.movement.facing[1] == 24 else g.NARDE_LAYOUT
    if picture.home_on_left:
        geometry = geometry.mirrored()
    numbers = _POINTS if picture.mover is picture.bottom else picture.movement.facing
    empty, rows = empty_board(theme, geometry, numbers), _FRAME.rows
    rows.pixels[:] = empty.pixels
    canvas = Canvas(theme, _FRAME.image, rows)
    painter = _Painter(picture, theme, geometry, canvas)
    painter.draw_reachable_points()
    shown = _labels(*(Name(side.name, side.fallback_name) for side in picture.sides))
    for seat in Seat:
        painter.draw_player_strip(seat, shown[seat])
        painter.draw_checkers(seat)
    painter.draw_move_markers()
    painter.draw_heading()
    trail = Trail(picture, geometry, theme)
    trail.draw(canvas, painter.obstacles())
    painter.draw_route()
    for seat in Seat:
        painter.draw_stack_counts(seat, trail)
    painter.draw_cube()
    painter.draw_dice()
    return empty._replace(pixels=rows.pixels)


@dataclass
class _Painter:
    picture: BoardPicture
    theme: Theme
    geometry: Geometry
    canvas: Canvas

    def spot(self, seat: Seat, point: int, above: int = 0) -> Spot:
        """Return the centre of the top checker on a side's point, bar or tray.

        `above` moves that many places up the stack, or down if it is negative.
        """
        is_bottom = seat is self.picture.bottom
        height = self.picture.sides[seat].checkers[point] - 1 + above
        if point == BAR:
            return self.geometry.on_bar(is_bottom)
        if point == OFF:
            return self.geometry.in_tray(is_bottom, height)
        return self.geometry.on_point(self.picture.slot(seat, point), height)

    def draw_player_strip(self, seat: Seat, label: str) -> None:
        side, theme, canvas = self.picture.sides[seat], self.theme, self.canvas
        y = g.HEIGHT - g.STRIP // 2 if seat is self.picture.bottom else g.STRIP // 2
        is_highlighted = seat is self.picture.highlighted
        canvas.paste(_badge(theme, seat, is_highlighted), 40 - g.STRIP // 2, y - g.STRIP // 2)
        right = g.WIDTH - 16
        if side.score:
            right -= write_on_page(canvas, side.score, (right, y), 38, theme.text, align=1) + 32
        right -= write_on_page(canvas, side.pips, (right, y), 28, theme.quiet_text, align=1) + 28
        if side.clock:
            right -= write_on_page(canvas, side.clock, (right, y), 28, theme.text, align=1) + 28
        right -= 88 if side.rating else 0
        name = truncate_to_width(label, 34, right - 80)
        width = write_on_page(
            canvas, name, (80, y), 34, theme.accent if is_highlighted else theme.text, align=0
        )
        write_on_page(canvas, side.rating, (80 + width + 14, y + 2), 28, theme.quiet_text, align=0)

    def draw_checkers(self, seat: Seat) -> None:
        picture, colours = self.picture, self.theme.checkers[seat]
        checkers = picture.sides[seat].checkers
        lit = {picture.slot(picture.mover, point) for point in picture.reachable - {OFF}}
        for point in filter(checkers.__getitem__, range(OFF + 1, BAR)):
            slot = picture.slot(seat, point)
            colour = self.theme.accent if slot in lit else self.theme.points[slot % 2]
            paint_point(self.canvas, self.geometry, slot, colour, colours, checkers[point])
        if checkers[BAR]:
            sprite = sprites.checker(colours, plain=checkers[BAR] > _MOST_DRAWN[BAR])
            self.canvas.place(sprite, self.spot(seat, BAR))
        for below in range(checkers[OFF]):
            self.canvas.place(sprites.borne_off_checker(colours), self.spot(seat, OFF, -below))

    def draw_stack_counts(self, seat: Seat, trail: Trail) -> None:
        colours, checkers = self.theme.checkers[seat], self.picture.sides[seat].checkers
        for point, count in enumerate(checkers):
            if count > _MOST_DRAWN[point]:
                spot = self.spot(seat, point)
                fill, ink = colours.face, colours.ink
                if trail.arrived[seat, point]:
                    fill, ink = trail.colour, self.theme.page
                if self.picture.arrows:
                    self.canvas.place(sprites.tile(46, 46, 23, fill), spot)
                write(self.canvas, str(count), spot, 32, ink)
        if checkers[OFF]:
            beyond = self.geometry.in_tray(seat is self.picture.bottom, 16)
            write(self.canvas, str(checkers[OFF]), beyond, 29, self.theme.numbers)

    def draw_reachable_points(self) -> None:
        for point in self.picture.reachable - {OFF}:
            slot = self.picture.slot(self.picture.mover, point)
            paint_point(self.canvas, self.geometry, slot, self.theme.accent)

    def draw_move_markers(self) -> None:
        picture, accent, edge = self.picture, self.theme.accent, self.theme.page
        for point in picture.movable:
            self.canvas.place(sprites.ring(accent, edge, 72, 7), self.spot(picture.mover, point))
        if picture.picked:
            picked = self.spot(picture.mover, picture.picked)
            self.canvas.place(sprites.ring(accent, edge, 72, 17), picked)
        for point in picture.reachable:
            landing = self.spot(picture.mover, point, above=2 if point == OFF else 1)
            self.canvas.place(sprites.tile(36, 36, 18, accent, edge), landing)

    def obstacles(self) -> list[Box]:
        """Return the areas of the dice, the heading and the cube, which arrows should avoid."""
        picture, geometry = self.picture, self.geometry
        is_bottom = picture.mover is picture.bottom
        sizes = {
            geometry.centre_of_half(is_bottom): (_DIE_PITCH * len(picture.dice), sprites.DIE),
            geometry.centre_of_half(not is_bottom): (g.HALF // 2 if picture.heading else 0, 24),
        }
        if picture.cube:
            spot, size = self.cube_place()
            sizes[spot] = size, size
        return [
            Box(x - width // 2, y - height // 2, x + width // 2, y + height // 2)
            for (x, y), (width, height) in sizes.items()
            if width
        ]

    def draw_route(self) -> None:
        if self.picture.shows_route:
            near = self.geometry.column(24)
            far = self.geometry.column(13) + (-50 if self.geometry.is_mirrored else 50)
            above, below = g.MIDDLE - 30, g.MIDDLE + 30
            corners = [(near, above), (far, above), (far, below), (near, below)]
            draw_arrow(self.canvas, corners, self.theme.accent)

    def draw_heading(self) -> None:
        spot = self.geometry.centre_of_half(self.picture.mover is not self.picture.bottom)
        heading = truncate_to_width(self.picture.heading, 28, g.HALF - 12)
        write(self.canvas, heading, spot, 28, self.theme.field_text)

    def cube_place(self) -> tuple[Spot, int]:
        """Return the cube's centre and size. It is on the bar, unless a double is on offer."""
        picture, geometry = self.picture, self.geometry
        if picture.double_offered:
            return geometry.centre_of_half(picture.mover is picture.bottom), _OFFERED_CUBE
        if picture.cube is None or picture.cube.owner is None:
            return (geometry.bar, g.MIDDLE), _CUBE
        y = g.BOTTOM - 32 if picture.cube.owner is picture.bottom else g.TOP + 32
        return (geometry.bar, y), _CUBE

    def draw_cube(self) -> None:
        picture, theme = self.picture, self.theme
        if picture.cube is None:
            return
        spot, size = self.cube_place()
        value, fill = picture.cube.value, theme.numbers
        if picture.double_offered:
            value, fill = value * 2, theme.accent
        self.canvas.place(sprites.tile(size, size, 11, fill, theme.well), spot)
        digits = len(str(value))
        write(
            self.canvas, str(value), spot, min(size * 5 // 8, size * 4 // 3 // digits), theme.page
        )

    def draw_dice(self) -> None:
        picture = self.picture
        x, y = self.geometry.centre_of_half(picture.mover is picture.bottom)
        x -= _DIE_PITCH * (len(picture.dice) - 1) // 2
        for index, (face, used) in enumerate(picture.dice):
            sprite = sprites.die(self.theme.checkers[picture.mover], face, used)
            self.canvas.place(sprite, (x + index * _DIE_PITCH, y))


@lru_cache(maxsize=16)
def _badge(theme: Theme, seat: Seat, is_highlighted: bool) -> Patch:
    """Draw the checker beside a player's name."""
    canvas = Canvas(theme, indexed(Image.new("RGB", (g.STRIP, g.STRIP), theme.page), theme))
    centre = g.STRIP // 2, g.STRIP // 2
    if is_highlighted:
        canvas.place(sprites.ring(theme.accent, theme.page, 58, 4), centre)
    canvas.place(sprites.checker(theme.checkers[seat], 40), centre)
    return Patch.of(canvas.image)


@lru_cache(maxsize=2048)
def _labels(*names: Name) -> tuple[str, ...]:
    return tuple(map(labels(names).__getitem__, names))
