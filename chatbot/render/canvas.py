"""An image in a theme's fixed palette, on which anti-aliased sprites are pasted from a cache.

With one byte per pixel, the board is quick to copy and the PNG is quick to write. Blending needs
full colour, but the same sprites keep landing on the same backgrounds, so each pair is blended once
and cached.
"""

from dataclasses import dataclass
from functools import lru_cache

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


@dataclass(frozen=True)
class Canvas:
    theme: Theme
    image: Image.Image
    rows: Rows | None = None
    """The pixels of `image`, if it shares them. They are quicker to read there."""

    def place(self, sprite: Sprite, centre: Spot) -> None:
        width, height = sprite.image.size
        left, top = centre[0] - width // 2, centre[1] - height // 2
        box = left, top, left + width, top + height
        background = (self.rows and self.rows.crop(box)) or self.image.crop(box).tobytes()
        self.image.paste(_blended(sprite, background, self.theme), box)


@lru_cache(maxsize=768)
def _blended(sprite: Sprite, background: bytes, theme: Theme) -> Image.Image:
    tile = Image.frombytes("P", sprite.image.size, background)
    tile.putpalette(palette(theme).getpalette() or [])
    coloured = tile.convert("RGB")
    coloured.paste(sprite.image, mask=sprite.image)
    touched = sprite.image.getchannel("A").point([0] * 8 + [255] * 248, "1")
    tile.paste(indexed(coloured, theme), mask=touched)
    return tile
