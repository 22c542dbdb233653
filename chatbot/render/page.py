"""The surface on which the pictures other than boards are drawn."""

import io

from PIL import Image, ImageDraw

from chatbot.render.geometry import WIDTH
from chatbot.render.lettering import truncate_to_width
from chatbot.render.themes import DEFAULT_THEME, THEMES
from chatbot.render.typography.typesetting import draw_line, length

MARGIN, TITLE_HEIGHT = 32, 104
THEME = THEMES[DEFAULT_THEME]
STRIPE, BRANCH = "#2a231d", "#7a5c42"
_SCALE = 2
_SMALLEST_SHARE = 0.7
"""Text that is too long shrinks to this share of its size, and only then is cut."""


class Page:
    """An image that is drawn large and scaled down, which is fast enough for occasional use."""

    def __init__(self, title: str, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), THEME.page)
        self._draw = ImageDraw.Draw(self._image)
        room = WIDTH - 2 * MARGIN
        first, dot, second = title.partition(" · ")
        if dot and length(title, 36) > room:
            self.text(first, MARGIN, 34, 36, THEME.accent, room=room)
            self.text(second, MARGIN, 76, 30, THEME.accent, room=room)
        else:
            self.text(title, MARGIN, TITLE_HEIGHT / 2, 40, THEME.accent, room=room)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        colour: str,
        anchor: str = "lm",
        room: float = WIDTH,
    ) -> None:
        if (needed := length(text, size)) > room:
            size = max(int(size * room / needed), round(size * _SMALLEST_SHARE))
        shown = truncate_to_width(text, size, int(room))
        draw_line(self._draw, (x * _SCALE, y * _SCALE), shown, size * _SCALE, colour, anchor)

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled, colour, round(width * _SCALE), joint="curve")

    def area(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in corners], colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SCALE).quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()
