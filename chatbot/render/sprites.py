"""The small pictures that are pasted on the board: drawn large once, then scaled down smoothly."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from chatbot.render.canvas import Sprite
from chatbot.render.geometry import BORNE_OFF_HEIGHT, CHECKER, TRAY_WIDTH
from chatbot.render.themes import CheckerColours

DIE = 64
_SCALE = 4
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}

_Shape = Callable[..., None]


@lru_cache(maxsize=16)
def checker(colours: CheckerColours, size: int = CHECKER, *, plain: bool = False) -> Sprite:
    """Draw a checker. A `plain` one has no groove, which leaves room for a count."""
    image, shape = _blank_sprite(size, size)
    shape(size, size, size / 2, colours.rim)
    shape(size - 4, size - 4, size / 2, colours.face)
    if not plain:
        shape(size * 0.66, size * 0.66, size / 2, colours.groove)
        shape(size * 0.58, size * 0.58, size / 2, colours.face)
    return Sprite(image.reduce(_SCALE))


@lru_cache(maxsize=16)
def ghost(colour: str, edge: str) -> Sprite:
    """Draw a dashed ring, which marks the place that a checker left."""
    size = CHECKER - 4
    image, shape = _blank_sprite(size, size)
    shape(size, size, size / 2, edge)
    shape(size - 24, size - 24, size / 2, "#0000")
    inset = 2 * _SCALE
    box = inset, inset, size * _SCALE - inset - 1, size * _SCALE - inset - 1
    for angle in range(0, 360, 60):
        ImageDraw.Draw(image).arc(box, angle - 23, angle + 23, colour, 8 * _SCALE)
    return Sprite(image.reduce(_SCALE))


@lru_cache(maxsize=24)
def borne_off_checker(colours: CheckerColours) -> Sprite:
    width, height = TRAY_WIDTH - 8, BORNE_OFF_HEIGHT - 2
    image, shape = _blank_sprite(width, height)
    shape(width, height, 5, colours.rim)
    shape(width - 3, height - 3, 4, colours.face)
    return Sprite(image.reduce(_SCALE))


@lru_cache(maxsize=96)
def die(colours: CheckerColours, face: int, used: bool) -> Sprite:
    image, shape = _blank_sprite(DIE, DIE)
    shape(DIE, DIE, 13, colours.rim)
    shape(DIE - 4, DIE - 4, 11, colours.face)
    for x, y in _PIPS[face]:
        shape(13, 13, 7, colours.ink, x * 16, y * 16)
    if used:
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 0.35))
    return Sprite(image.reduce(_SCALE))


@lru_cache(maxsize=64)
def tile(width: int, height: int, radius: int, fill: str, edge: str | None = None) -> Sprite:
    image, shape = _blank_sprite(width, height)
    shape(width, height, radius, edge or fill)
    shape(width - 6, height - 6, radius - 3, fill)
    return Sprite(image.reduce(_SCALE))


@lru_cache(maxsize=32)
def ring(colour: str, edge: str, size: int, weight: int) -> Sprite:
    """Draw a ring outlined inside and out, so it shows on any background and without colour."""
    image, shape = _blank_sprite(size, size)
    for inset, fill in ((0, edge), (3, colour), (3 + 2 * weight, edge), (6 + 2 * weight, "#0000")):
        shape(size - inset, size - inset, size / 2, fill)
    return Sprite(image.reduce(_SCALE))


def _blank_sprite(width: int, height: int) -> tuple[Image.Image, _Shape]:
    """Return a transparent image, and a function that draws a rounded box near its centre."""
    image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
    draw = ImageDraw.Draw(image)

    def shape(across: float, down: float, radius: float, fill: str, x: int = 0, y: int = 0) -> None:
        left, top = ((width - across) / 2 + x) * _SCALE, ((height - down) / 2 + y) * _SCALE
        box = (left, top, left + across * _SCALE - 1, top + down * _SCALE - 1)
        draw.rounded_rectangle([round(edge) for edge in box], radius * _SCALE, fill)

    return image, shape
