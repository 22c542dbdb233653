"""Drawing the arrows that show moves on the board."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from chatbot.render.canvas import Canvas
from chatbot.render.geometry import Spot
from chatbot.render.palette import gradient
from chatbot.render.themes import Theme

_SCALE = 2
_MARGIN = 20
_BAND_HEIGHT = 128
_OUTLINE, _BODY = 128, 255
_VISIBLE = [0] * 40 + [255] * 216


class _Band(NamedTuple):
    corner: Spot
    image: Image.Image
    mask: Image.Image


def draw_arrow(canvas: Canvas, start: Spot, end: Spot, colour: str) -> None:
    """Draw an arrow from `start` to `end`.

    Its edges are always anti-aliased against the field's colour, because arrows cross too many
    backgrounds to cache a blend with each.
    """
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    if dx or dy:
        left, top = x + min(dx, 0) - _MARGIN, y + min(dy, 0) - _MARGIN
        for (right, lower), image, mask in _arrow_bands(dx, dy, colour, canvas.theme):
            canvas.image.paste(image, (left + right, top + lower), mask)


@lru_cache(maxsize=256)
def _arrow_bands(dx: int, dy: int, colour: str, theme: Theme) -> tuple[_Band, ...]:
    """Return the arrow in horizontal bands, since one box round a diagonal is nearly all empty."""
    shape, pieces = _greyscale_arrow(dx, dy), []
    shades = gradient(theme, theme.field, theme.page, colour)
    for top in range(0, shape.height, _BAND_HEIGHT):
        band = shape.crop((0, top, shape.width, top + _BAND_HEIGHT))
        if box := band.getbbox():
            greys = band.crop(box)
            image = Image.frombytes("P", greys.size, greys.tobytes().translate(shades))
            pieces.append(_Band((box[0], top + box[1]), image, greys.point(_VISIBLE, "1")))
    return tuple(pieces)


def _greyscale_arrow(dx: int, dy: int) -> Image.Image:
    """Draw the arrow in greyscale: black background, mid-grey outline and white body."""
    size = (abs(dx) + 2 * _MARGIN) * _SCALE, (abs(dy) + 2 * _MARGIN) * _SCALE
    tail = complex(max(-dx, 0) + _MARGIN, max(-dy, 0) + _MARGIN)
    length = abs(complex(dx, dy))
    heading = complex(dx, dy) / length
    image = Image.new("L", size)
    for border, grey in ((2, _OUTLINE), (0, _BODY)):
        neck, tip = length - 32 - border, length - 4 + border * 2
        edge = [
            complex(-border, 2 + border),
            complex(neck, 5 + border),
            complex(neck, 14 + border * 2),
        ]
        outline = [*edge, complex(tip), *(corner.conjugate() for corner in reversed(edge))]
        corners = [(tail + corner * heading) * _SCALE for corner in outline]
        ImageDraw.Draw(image).polygon([(corner.real, corner.imag) for corner in corners], grey)
    return image.reduce(_SCALE)
