"""An image in a theme's fixed palette, on which anti-aliased sprites are pasted from a cache.

With one byte per pixel, the board is quick to copy and the PNG is quick to write. Blending needs
full colour, but the same sprites keep landing on the same backgrounds, so each pair is blended once
and cached.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image

from chatbot.render.geometry import Spot
from chatbot.render.palette import indexed, palette
from chatbot.render.png import Rows
from chatbot.render.themes import Theme


@dataclass(frozen=True, eq=False)
class Sprite:
    """An RGBA image that is never modified, so that it can be a cache key."""

    image: Image.Image

    @classmethod
    def tinted(cls, mask: Image.Image, colour: str) -> "Sprite":
        image = Image.new("RGBA", mask.size, colour)
        image.putalpha(mask)
        return cls(image)


class Patch(NamedTuple):
    """An image in the theme's palette, with an optional mask, that is ready to be pasted.

    It holds Pillow's core images, because `Image.paste` spends longer on checks than on pixels.
    """

    width: int
    height: int
    pixels: Any
    mask: Any = None

    @classmethod
    def of(cls, image: Image.Image, mask: Image.Image | None = None) -> "Patch":
        return cls(*image.size, image.im, mask and mask.im)


class Canvas:
    def __init__(self, theme: Theme, image: Image.Image, rows: Rows | None = None) -> None:
        """`rows` are the pixels of `image`, if it shares them. They are quicker to read there."""
        self.theme, self.image, self._rows = theme, image, rows
        self._pixels = image.im

    def paste(self, patch: Patch, left: int, top: int) -> None:
        width, height, pixels, mask = patch
        box = left, top, left + width, top + height
        if mask is None:
            self._pixels.paste(pixels, box)
        else:
            self._pixels.paste(pixels, box, mask)

    def fill(self, palette_index: int, box: tuple[int, int, int, int]) -> None:
        self._pixels.paste(palette_index, box)

    def place(self, sprite: Sprite, centre: Spot) -> None:
        width, height = sprite.image.size
        left, top = centre[0] - width // 2, centre[1] - height // 2
        box = left, top, left + width, top + height
        background = (self._rows and self._rows.crop(box)) or self.image.crop(box).tobytes()
        self.paste(_blended(sprite, background, self.theme), left, top)


@lru_cache(maxsize=768)
def _blended(sprite: Sprite, background: bytes, theme: Theme) -> Patch:
    tile = Image.frombytes("P", sprite.image.size, background)
    tile.putpalette(palette(theme).getpalette() or [])
    coloured = tile.convert("RGB")
    coloured.paste(sprite.image, mask=sprite.image)
    touched = sprite.image.getchannel("A").point([0] * 8 + [255] * 248, "1")
    tile.paste(indexed(coloured, theme), mask=touched)
    return Patch.of(tile)
