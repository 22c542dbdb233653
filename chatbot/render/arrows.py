"""Drawing an arrow along horizontal and vertical lines, with rounded corners."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from chatbot.render.canvas import Canvas, Patch
from chatbot.render.geometry import Spot
from chatbot.render.palette import gradient
from chatbot.render.themes import Theme

HEAD_LENGTH = 30
CORNER_RADIUS = 14

_HALF_BODY, _HALF_HEAD, _BORDER = 4, 18, 2
_TILE = 80
"""The side of the square in which a head or a corner is drawn, centred on its tip or its corner."""
_SCALE = 4
_OUTLINE, _BODY = 128, 255
_VISIBLE = [0] * 40 + [255] * 216


def draw_arrow(canvas: Canvas, path: Sequence[Spot], colour: str) -> None:
    """Draw an arrow from the first spot of `path`, round the others, to its tip at the last.

    Its edges are always anti-aliased against the field's colour, because arrows cross too many
    backgrounds to cache a blend with each.
    """
    theme, spots = canvas.theme, [complex(*spot) for spot in path]
    headings = [(end - start) / abs(end - start) for start, end in pairwise(spots)]
    for index, heading in enumerate(headings):
        is_last = index == len(headings) - 1
        if is_last:
            piece = _head(heading, colour, theme)
        else:
            piece = _corner(heading, headings[index + 1], colour, theme)
        x, y = path[index + 1]
        canvas.paste(piece, x - _TILE // 2, y - _TILE // 2)
        # Each line reaches a little into its head and corners, to cover their blurred ends.
        start = spots[index] + heading * (CORNER_RADIUS - 1 if index else 0)
        end = spots[index + 1] - heading * ((HEAD_LENGTH if is_last else CORNER_RADIUS) - 1)
        if ((end - start) / heading).real > 0:
            _draw_line(canvas, start, end, heading, colour)


def _draw_line(canvas: Canvas, start: complex, end: complex, heading: complex, colour: str) -> None:
    shades = _shades(colour, canvas.theme)
    for half_width, grey in ((_HALF_BODY + _BORDER, _OUTLINE), (_HALF_BODY, _BODY)):
        one, other = start + heading * 1j * half_width, end - heading * 1j * half_width
        left, right = sorted((round(one.real), round(other.real)))
        top, bottom = sorted((round(one.imag), round(other.imag)))
        canvas.fill(shades[grey], (left, top, right, bottom))


@lru_cache(maxsize=32)
def _head(heading: complex, colour: str, theme: Theme) -> Patch:
    def outline(border: int) -> list[complex]:
        neck, shaft = _BORDER - border - HEAD_LENGTH, _HALF_BODY + border
        edge = [complex(-HEAD_LENGTH, shaft), complex(neck, shaft)]
        edge.append(complex(neck, _HALF_HEAD + 2 * border))
        corners = [*edge, complex(2 * border), *(corner.conjugate() for corner in reversed(edge))]
        return [corner * heading for corner in corners]

    return _piece(outline(_BORDER), outline(0), colour, theme)


@lru_cache(maxsize=64)
def _corner(before: complex, after: complex, colour: str, theme: Theme) -> Patch:
    centre = (after - before) * CORNER_RADIUS
    rays = [-after * (-before / after) ** (step / 12) for step in range(13)]

    def outline(half_width: int) -> list[complex]:
        outside = [centre + ray * (CORNER_RADIUS + half_width) for ray in rays]
        return outside + [centre + ray * (CORNER_RADIUS - half_width) for ray in reversed(rays)]

    return _piece(outline(_HALF_BODY + _BORDER), outline(_HALF_BODY), colour, theme)


def _piece(outer: list[complex], inner: list[complex], colour: str, theme: Theme) -> Patch:
    """Fill two polygons, measured from the tile's centre: the outline, and the body over it."""
    large = Image.new("L", (_TILE * _SCALE, _TILE * _SCALE))
    for polygon, grey in ((outer, _OUTLINE), (inner, _BODY)):
        corners = [(corner + complex(_TILE, _TILE) / 2) * _SCALE for corner in polygon]
        ImageDraw.Draw(large).polygon([(c.real, c.imag) for c in corners], grey)
    greys = large.reduce(_SCALE)
    image = Image.frombytes("P", greys.size, greys.tobytes().translate(_shades(colour, theme)))
    return Patch.of(image, greys.point(_VISIBLE, "1"))


def _shades(colour: str, theme: Theme) -> bytes:
    return gradient(theme, theme.field, theme.page, colour)
