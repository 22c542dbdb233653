"""Words on a picture."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from chatbot.render.canvas import Canvas, Sprite
from chatbot.render.geometry import Spot
from chatbot.render.palette import ramp
from chatbot.render.themes import Theme

_FONT = Path(__file__).parent / "fonts" / "Inter-SemiBold.otf"


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def write(canvas: Canvas, text: str, spot: Spot, size: int, colour: str, align: float = 0.5) -> int:
    """Write one line, and return its width. `align` is 0 to start at `spot`, 1 to end there."""
    line = _line(text, size, colour)
    width = line.image.width
    canvas.place(line, (spot[0] + round(width * (0.5 - align)), spot[1]))
    return width


def write_on_page(
    canvas: Canvas, text: str, spot: Spot, size: int, colour: str, align: float
) -> int:
    """As `write`, on the bare page. Names are too many to keep each blended with its ground."""
    line = _line_on_page(text, size, colour, canvas.theme)
    canvas.image.paste(line, (spot[0] - round(line.width * align), spot[1] - line.height // 2))
    return line.width


def fitted(text: str, size: int, width: int) -> str:
    """`text`, cut short with an ellipsis if it is wider than `width`."""
    return text if _length(text, size) <= width else _shortened(text, size, width)


@lru_cache(maxsize=4096)
def _length(text: str, size: int) -> float:
    return font(size).getlength(text)


@lru_cache(maxsize=1024)
def _shortened(text: str, size: int, width: int) -> str:
    while text and font(size).getlength(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """`name` without what the font lacks; nothing at all if that loses most of its letters."""
    name = unicodedata.normalize("NFKC", name)
    kept = "".join(char for char in name if char == " " or _has_glyph(char))
    if sum(map(str.isalnum, kept)) * 2 < sum(map(str.isalnum, name)):
        return ""
    return " ".join(kept.split())


@lru_cache(maxsize=512)
def _line(text: str, size: int, colour: str) -> Sprite:
    return Sprite.tinted(_mask(text, size), colour)


@lru_cache(maxsize=512)
def _line_on_page(text: str, size: int, colour: str, theme: Theme) -> Image.Image:
    mask = _mask(text, size)
    return Image.frombytes(
        "P", mask.size, mask.tobytes().translate(ramp(theme, theme.page, colour))
    )


@lru_cache(maxsize=3072)
def _mask(text: str, size: int) -> Image.Image:
    mask = Image.new("L", (max(1, round(_length(text, size))) + 2, size * 3 // 2))
    # Centre the capitals and digits, which is where the eye takes the middle of a line to be.
    baseline = mask.height / 2 + size * 0.364
    ImageDraw.Draw(mask).text((1, baseline), text, font=font(size), fill=255, anchor="ls")
    return mask


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    if unicodedata.category(char)[0] in "CM":
        return False
    return bytes(font(24).getmask(char)) != bytes(font(24).getmask("\U0010ffff"))
