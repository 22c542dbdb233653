"""Drawing the empty board, and the points with their stacks of checkers."""

from functools import lru_cache

from PIL import Image, ImageDraw

from chatbot.render import geometry as g
from chatbot.render import sprites
from chatbot.render.canvas import Canvas, Patch, Sprite
from chatbot.render.geometry import Geometry
from chatbot.render.lettering import write
from chatbot.render.palette import indexed
from chatbot.render.png import Rows
from chatbot.render.themes import CheckerColours, Theme

_SCALE = 3
_NUMBER_SIZE = 38
"""The font size of the point numbers, which is 13 px where a phone shows the board 360 px wide."""
_COLUMN_HEIGHT = g.from_edge(g.STACK) + g.CHECKER // 2


@lru_cache(maxsize=24)
def empty_board(theme: Theme, geometry: Geometry, numbers: tuple[int, ...]) -> Rows:
    """Draw the frame and the points, with `numbers[slot]` beside each.

    The result is cached, so copy it before drawing on it.
    """
    table = Image.new("RGB", (g.WIDTH, g.HEIGHT), theme.page)
    draw = ImageDraw.Draw(table)
    draw.rectangle((0, g.STRIP, g.WIDTH, g.HEIGHT - g.STRIP - 1), theme.frame)
    for left in (geometry.left, geometry.right):
        draw.rectangle((left - 2, g.TOP - 2, left + g.HALF + 1, g.BOTTOM + 1), theme.well)
        draw.rectangle((left, g.TOP, left + g.HALF - 1, g.BOTTOM - 1), theme.field)
    for x, top in ((geometry.top_tray, g.TOP), (geometry.bottom_tray, g.BOTTOM - g.TRAY_HEIGHT)):
        left = x - g.TRAY_WIDTH // 2
        draw.rectangle((left, top, left + g.TRAY_WIDTH - 1, top + g.TRAY_HEIGHT - 1), theme.well)
    canvas = Canvas(theme, indexed(table, theme))
    for slot in range(1, 25):
        paint_point(canvas, geometry, slot, theme.points[slot % 2])
        y = g.BOTTOM + g.RAIL // 2 + 1 if slot <= 12 else g.TOP - g.RAIL // 2 - 1
        write(canvas, str(numbers[slot]), (geometry.column(slot), y), _NUMBER_SIZE, theme.numbers)
    return Rows.of(canvas.image)


def paint_point(
    canvas: Canvas,
    geometry: Geometry,
    slot: int,
    colour: str,
    checkers: CheckerColours | None = None,
    count: int = 0,
) -> None:
    """Draw a point with its stack of checkers, over whatever was there."""
    is_bottom = slot <= 12
    column = _point_image(canvas.theme, is_bottom, colour, checkers, min(count, g.STACK + 1))
    top = g.BOTTOM - _COLUMN_HEIGHT if is_bottom else g.TOP
    canvas.paste(column, geometry.column(slot) - g.POINT_WIDTH // 2, top)


@lru_cache(maxsize=256)
def _point_image(
    theme: Theme, is_bottom: bool, colour: str, checkers: CheckerColours | None, count: int
) -> Patch:
    field = Image.new("RGB", (g.POINT_WIDTH, _COLUMN_HEIGHT), theme.field)
    canvas = Canvas(theme, indexed(field, theme))

    def place(sprite: Sprite, inward: int) -> None:
        canvas.place(sprite, (g.POINT_WIDTH // 2, _COLUMN_HEIGHT - inward if is_bottom else inward))

    place(_triangle(is_bottom, colour), g.POINT_HEIGHT // 2)
    if checkers:
        for height in range(count):
            place(sprites.checker(checkers, plain=height == g.STACK), g.from_edge(height))
    return Patch.of(canvas.image)


@lru_cache(maxsize=32)
def _triangle(points_up: bool, colour: str) -> Sprite:
    width, height, gap = g.POINT_WIDTH * _SCALE, g.POINT_HEIGHT * _SCALE, 2 * _SCALE
    base, tip = (height, 0) if points_up else (0, height)
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).polygon([(gap, base), (width - gap, base), (width / 2, tip)], 255)
    return Sprite.tinted(mask.reduce(_SCALE), colour)
