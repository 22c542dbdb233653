"""A fast PNG encoder for board pictures.

Pillow's own writer cannot be given another compressor, and ISA-L's is several times as fast as its
zlib on these flat pictures. That is what lets a board be written on the event loop.
"""

import struct
from functools import lru_cache
from typing import NamedTuple, cast

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


class Rows(NamedTuple):
    """An image with a palette, laid out as a PNG has it, so that it is encoded without a copy."""

    size: tuple[int, int]
    palette: bytes
    pixels: bytearray
    """Each row begins with a 0, for "no filter". One spare byte follows the last."""

    @classmethod
    def of(cls, image: Image.Image) -> "Rows":
        pixels = bytearray(image.crop((-1, 0, *image.size)).tobytes() + b"\0")
        return cls(image.size, bytes(image.getpalette() or ()), pixels)

    def image(self) -> Image.Image:
        """Return an image that shares these pixels. Drawing on it changes them."""
        pixels, stride = cast(bytes, memoryview(self.pixels)[1:]), self.size[0] + 1
        image = Image.frombuffer("P", self.size, pixels, "raw", "P", stride, 1)
        image.readonly = 0  # Or Pillow would draw on a copy.
        return image

    def crop(self, box: tuple[int, int, int, int]) -> bytes | None:
        """Return the pixels in a box, or None if it reaches beyond the image."""
        (left, top, right, bottom), (width, height) = box, self.size
        if left < 0 or top < 0 or right > width or bottom > height:
            return None
        lines = _lines(right - left, bottom - top, width + 1)
        return b"".join(lines.unpack_from(self.pixels, top * (width + 1) + 1 + left))

    def encode(self) -> bytes:
        chunks = (
            b"IHDR" + struct.pack(">IIBB3x", *self.size, _BITS, _INDEXED),
            b"PLTE" + self.palette,
            b"IDAT" + isal_zlib.compress(memoryview(self.pixels)[:-1], 1),
            b"IEND",
        )
        return _SIGNATURE + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4)
            for chunk in chunks
        )


@lru_cache(maxsize=128)
def _lines(width: int, height: int, stride: int) -> struct.Struct:
    return struct.Struct(f"{stride - width}x".join([f"{width}s"] * height))
