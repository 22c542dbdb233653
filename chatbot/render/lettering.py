"""Drawing text on a board picture, with caching."""

from functools import lru_cache

from PIL import Image, ImageDraw

from chatbot.render.canvas import Canvas, Patch, Sprite
from chatbot.render.geometry import Spot
from chatbot.render.palette import gradient
from chatbot.render.themes import Theme
from chatbot.render.typography.typesetting import draw_line, length, uses_main_font_only


def write(canvas: Canvas, text: str, spot: Spot, size: int, colour: str, align: float = 0.5) -> int:
    """Write one line, and return its width. `align` is 0 to start at `spot`, 1 to end there."""
    line = _line(text, size, colour)
    width = line.image.width
    canvas.place(line, (spot[0] + round(width * (0.5 - align)), spot[1]))
    return width


def write_on_page(
    canvas: Canvas, text: str, spot: Spot, size: int, colour: str, align: float
) -> int:
    """Write one line like `write`, but only over the plain page colour.

    This skips the cache of blended sprites, because there are too many different names for it.
    """
    line = _line_on_page(text, size, colour, canvas.theme)
    canvas.paste(line, spot[0] - round(line.width * align), spot[1] - line.height // 2)
    return line.width


def truncate_to_width(text: str, size: int, width: int) -> str:
    """Return `text`, cut short with an ellipsis if it is wider than `width`."""
    return text if _length(text, size) <= width else _shortened(text, size, width)


@lru_cache(maxsize=4096)
def _length(text: str, size: int) -> float:
    return length(text, size)


@lru_cache(maxsize=1024)
def _shortened(text: str, size: int, width: int) -> str:
    while text and length(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=512)
def _line(text: str, size: int, colour: str) -> Sprite:
    return Sprite.tinted(_mask(text, size), colour)


@lru_cache(maxsize=512)
def _line_on_page(text: str, size: int, colour: str, theme: Theme) -> Patch:
    extent, greys = _greys(text, size)
    shades = greys.translate(gradient(theme, theme.page, colour))
    return Patch.of(Image.frombytes("P", extent, shades))


@lru_cache(maxsize=3072)
def _greys(text: str, size: int) -> tuple[tuple[int, int], bytes]:
    mask = _mask(text, size)
    return mask.size, mask.tobytes()


def _mask(text: str, size: int) -> Image.Image:
    # Arabic reaches lower than Latin, and Thai higher.
    height = size * 3 // 2 if uses_main_font_only(text) else size * 7 // 4
    mask = Image.new("L", (max(1, round(_length(text, size))) + 2, height))
    # Centre the capitals and digits, because that makes the line look centred.
    baseline = mask.height / 2 + size * 0.364
    draw_line(ImageDraw.Draw(mask), (1, baseline), text, size, 255, "ls")
    return mask
