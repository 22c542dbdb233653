"""The fonts that the package ships, and which of them draws a character."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

INTER = "Inter-SemiBold.otf"
THAI = "NotoSansThai-Bold.woff2"
CJK = "DroidSansFallback.woff2"

_FOLDER = Path(__file__).parents[1] / "fonts"
_BLOCKS = (
    (0x0530, 0x058F, "NotoSansArmenian-Bold.woff2"),
    (0x0590, 0x05FF, "NotoSansHebrew-Bold.woff2"),
    (0x0600, 0x06FF, "NotoSansArabic-Bold.woff2"),
    (0x0E00, 0x0E7F, THAI),
    (0x10A0, 0x10FF, "NotoSansGeorgian-Bold.woff2"),
    (0x1C90, 0x1CBF, "NotoSansGeorgian-Bold.woff2"),
    (0x3000, 0x9FFF, CJK),
    (0xAC00, 0xD7AF, CJK),
    (0xF900, 0xFAFF, CJK),
    (0xFB50, 0xFEFC, "NotoSansArabic-Bold.woff2"),
)


@lru_cache(maxsize=64)
def font(size: int, face: str = INTER) -> ImageFont.FreeTypeFont:
    """Load a font with Pillow's basic layout, because its other one needs a system library."""
    return ImageFont.truetype(_FOLDER / face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def face_for(char: str) -> str:
    return next((face for first, last, face in _BLOCKS if first <= ord(char) <= last), INTER)


@lru_cache(maxsize=4096)
def has_glyph(char: str) -> bool:
    """Return whether a shipped font can draw `char`.

    Combining marks are drawn only in Thai, which cannot be read without them.
    """
    face, kind = face_for(char), unicodedata.category(char)[0]
    if kind == "C" or (kind == "M" and face != THAI):
        return False
    try:
        probe = font(24, face)
    except OSError:
        if face == INTER:
            raise
        return False  # Pillow's wheels read WOFF2, but a build from source may not.
    return bytes(probe.getmask(char)) != bytes(probe.getmask("\U0010ffff"))
