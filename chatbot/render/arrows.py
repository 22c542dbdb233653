"""An arrow from one spot to another."""

from functools import lru_cache

from PIL import Image, ImageDraw

from chatbot.render.geometry import Spot

_SCALE = 2
_MARGIN = 20
_OUTLINE = "#101010"


def draw_arrow(canvas: Image.Image, start: Spot, end: Spot, colour: str) -> None:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if across or down:
        corner = x + min(across, 0) - _MARGIN, y + min(down, 0) - _MARGIN
        outline, body = _masks(across, down)
        canvas.paste(_OUTLINE, corner, outline)
        canvas.paste(colour, corner, body)


@lru_cache(maxsize=128)
def _masks(across: int, down: int) -> tuple[Image.Image, Image.Image]:
    size = (abs(across) + 2 * _MARGIN) * _SCALE, (abs(down) + 2 * _MARGIN) * _SCALE
    tail = complex(max(-across, 0) + _MARGIN, max(-down, 0) + _MARGIN)
    length = abs(complex(across, down))
    heading = complex(across, down) / length

    def mask(swell: float) -> Image.Image:
        neck, tip = length - 32 - swell, length - 4 + swell * 2
        edge = [complex(-swell, 2 + swell), complex(neck, 5 + swell), complex(neck, 14 + swell * 2)]
        outline = [*edge, complex(tip), *(corner.conjugate() for corner in reversed(edge))]
        corners = [(tail + corner * heading) * _SCALE for corner in outline]
        image = Image.new("L", size)
        ImageDraw.Draw(image).polygon([(corner.real, corner.imag) for corner in corners], 255)
        return image.reduce(_SCALE)

    return mask(2), mask(0)
