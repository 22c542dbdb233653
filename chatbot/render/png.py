"""A fast PNG encoder for board pictures.

Pillow's own writer cannot be given another compressor, and ISA-L's is several times as fast as its
zlib on these flat pictures. That is what lets a board be written on the event loop.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    """Encode an image as a PNG. It must have a palette."""
    rows = image.crop((-1, 0, *image.size)).tobytes()  # Each row begins with a 0, for "no filter".
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", *image.size, _BITS, _INDEXED),
        b"PLTE" + bytes(image.getpalette() or ()),
        b"IDAT" + isal_zlib.compress(rows, 1),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4)
        for chunk in chunks
    )
