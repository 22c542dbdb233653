"""A game as a GIF."""

import io
from collections.abc import Sequence

from PIL import Image

from chatbot.render.board import paint
from chatbot.render.description import BoardPicture
from chatbot.render.palette import indexed
from chatbot.render.themes import THEMES

MAX_FRAMES = 200
"""The most frames in a GIF, to stay well under Discord's 10 MB. A longer game skips some evenly."""
_SIZE = 640, 525
_FRAME_MS, _LAST_FRAME_MS = 1500, 5000


def animate(pictures: Sequence[BoardPicture]) -> bytes:
    stride = -(-len(pictures) // MAX_FRAMES)
    first, *rest = map(_frame, reversed(pictures[::-stride]))
    file = io.BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True
    )
    return file.getvalue()


def _frame(picture: BoardPicture) -> Image.Image:
    small = paint(picture).convert("RGB").resize(_SIZE, Image.Resampling.HAMMING)
    return indexed(small, THEMES[picture.theme])
