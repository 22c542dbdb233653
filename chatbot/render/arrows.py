"""An arrow from one spot to another."""

from functools import lru_cache

from PIL import Image, ImageDraw

from chatbot.render.canvas import Canvas
from chatbot.render.geometry import Spot
from chatbot.render.palette import ramp

_SCALE = 2
_MARGIN = 20
_OUTLINE, _BODY = 128, 255
_VISIBLE = [0] * 40 + [255] * 216


def draw_arrow(canvas: Canvas, start: Spot, end: Spot, colour: str) -> None:
    """Arrows cross too many grounds to be blended with each, so all are smoothed to the field."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if across or down:
        corner = x + min(across, 0) - _MARGIN, y + min(down, 0) - _MARGIN
        shape, mask = _shape(across, down)
        theme = canvas.theme
        coloured = shape.tobytes().translate(ramp(theme, theme.field, theme.page, colour))
        canvas.image.paste(Image.frombytes("P", shape.size, coloured), corner, mask)


@lru_cache(maxsize=48)
def _shape(across: int, down: int) -> tuple[Image.Image, Image.Image]:
    """Greys that run from the ground through the outline to the body, and where they show."""
    size = (abs(across) + 2 * _MARGIN) * _SCALE, (abs(down) + 2 * _MARGIN) * _SCALE
    tail = complex(max(-across, 0) + _MARGIN, max(-down, 0) + _MARGIN)
    length = abs(complex(across, down))
    heading = complex(across, down) / length
    image = Image.new("L", size)
    for swell, grey in ((2, _OUTLINE), (0, _BODY)):
        neck, tip = length - 32 - swell, length - 4 + swell * 2
        edge = [complex(-swell, 2 + swell), complex(neck, 5 + swell), complex(neck, 14 + swell * 2)]
        outline = [*edge, complex(tip), *(corner.conjugate() for corner in reversed(edge))]
        corners = [(tail + corner * heading) * _SCALE for corner in outline]
        ImageDraw.Draw(image).polygon([(corner.real, corner.imag) for corner in corners], grey)
    shape = image.reduce(_SCALE)
    return shape, shape.point(_VISIBLE, "1")
