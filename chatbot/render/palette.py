"""The fixed palette of each theme, which makes its PNGs small, sharp and quick to write."""

from functools import lru_cache

from PIL import Image, ImageColor

from chatbot.render.themes import Theme

_SHADES = 6


@lru_cache(maxsize=4)
def palette(theme: Theme) -> Image.Image:
    """Build a palette of the theme's colours, and the anti-aliasing shades between them."""
    backgrounds = (theme.field, *theme.points)
    edges = [
        *((theme.field, over) for over in (*theme.points, theme.field_text, theme.accent)),
        *((theme.page, over) for over in (theme.text, theme.quiet_text, theme.trail, *backgrounds)),
        *((theme.accent, under) for under in (theme.page, *theme.points)),
        *((theme.numbers, under) for under in (theme.frame, theme.well)),
    ]
    for face, groove, rim, ink in theme.checkers:
        edges += [(face, other) for other in (groove, rim, ink, theme.accent, theme.field)]
        edges += [(rim, background) for background in backgrounds]
    shades: dict[tuple[int, ...], None] = {}
    for edge in edges:
        channels = list(zip(*map(ImageColor.getrgb, edge), strict=True))
        for step in range(_SHADES + 1):
            shades[tuple(a + (b - a) * step // _SHADES for a, b in channels)] = None
    image = Image.new("P", (1, 1))
    image.putpalette([channel for shade in shades for channel in shade])
    return image


def indexed(image: Image.Image, theme: Theme) -> Image.Image:
    """Convert an RGB image to the theme's palette."""
    return image.quantize(palette=palette(theme), dither=Image.Dither.NONE)


@lru_cache(maxsize=32)
def gradient(theme: Theme, *colours: str) -> bytes:
    """Return 256 palette indexes, one per grey level, that form a gradient through `colours`."""
    stops, channels = list(map(ImageColor.getrgb, colours)), []
    leg_length = 256 // (len(stops) - 1)
    for grey in range(256):
        leg, along = divmod(grey, leg_length)
        ends = zip(*stops[leg : leg + 2], strict=True)
        channels += [a + (b - a) * along // leg_length for a, b in ends]
    return indexed(Image.frombytes("RGB", (256, 1), bytes(channels)), theme).tobytes()
