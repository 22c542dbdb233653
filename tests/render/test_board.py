import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageColor

from chatbot.api import BACKGAMMON, NARDE, Pair, Ruleset
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render import (
    animation,
    arrows,
    board,
    canvas,
    geometry,
    lettering,
    paths,
    sprites,
    table,
    trail,
)
from chatbot.render.board import paint, render
from chatbot.render.description import Arrow, Die
from chatbot.render.lettering import truncate_to_width
from chatbot.render.sheets import Bracket, Chart, Row, Standings, WinChanceChart, render_sheet
from chatbot.render.text import text_board
from chatbot.render.themes import THEMES
from chatbot.render.typography import faces, names
from chatbot.render.typography.faces import font
from chatbot.render.typography.names import drawable
from tests.render.pictures import after
from tests.support.games import FIRST, SECOND, at


def start(variant=BACKGAMMON):
    return position_picture(ENGLISH, at(rules=Ruleset(variant, 5)).match, Pair("Ada", "Ben"))


def opened(picture):
    return Image.open(io.BytesIO(render(picture))).convert("RGB")


def luminance(colour):
    shares = (channel / 255 for channel in ImageColor.getrgb(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("bottom", [FIRST, SECOND])
@pytest.mark.parametrize(
    ("variant", "places", "near", "far"),
    [
        (BACKGAMMON, geometry.BACKGAMMON_LAYOUT, {24, 13, 8, 6}, {1, 12, 17, 19}),
        (NARDE, geometry.NARDE_LAYOUT, {24}, {12}),
    ],
)
def test_each_sides_checkers_are_drawn_on_its_points(theme, bottom, variant, places, near, far):
    image = opened(replace(start(variant), theme=theme, bottom=bottom))

    def holding(seat):
        face = ImageColor.getrgb(THEMES[theme].checkers[seat].face)
        pixels = {slot: image.getpixel(places.on_point(slot, 0)) for slot in range(1, 25)}
        return {
            slot
            for slot, pixel in pixels.items()
            if max(abs(a - b) for a, b in zip(pixel, face, strict=True)) < 9
        }

    assert (holding(bottom), holding(bottom.other)) == (near, far)


@pytest.mark.parametrize(
    "change",
    [
        {"mover": SECOND},
        {"dice": (Die(3), Die(1, used=True))},
        {"double_offered": True},
        {"arrows": (Arrow(SECOND, 13, 8),)},
        {"movable": frozenset({13})},
        {"picked": 13},
        {"reachable": frozenset({7})},
        {"heading": "Crawford game"},
        {"highlighted": SECOND},
        {"home_on_left": True},
    ],
    ids=lambda change: next(iter(change)),
)
def test_every_detail_shows(change):
    plain = replace(start(), dice=(Die(3), Die(1)))
    assert ImageChops.difference(opened(plain), opened(replace(plain, **change))).getbbox()


def test_a_picture_is_wide_and_small_and_the_same_every_time():
    data = render(start())
    assert (Image.open(io.BytesIO(data)).width, len(data) < 100_000) == (1024, True)
    canvas._blended.cache_clear()
    assert render(start()) == data


@pytest.mark.parametrize("theme", THEMES)
def test_the_png_holds_exactly_what_was_painted(theme):
    picture = replace(start(), theme=theme, shows_route=True)
    Image.open(io.BytesIO(render(picture))).verify()
    assert opened(picture) == paint(picture).convert("RGB")


def test_the_high_contrast_theme_needs_no_hue():
    theme = THEMES["contrast"]
    for checker in theme.checkers:
        assert contrast(checker.face, checker.rim) == pytest.approx(21)
        assert contrast(checker.face, theme.field) >= 3
    assert contrast(*theme.points) >= 3
    assert contrast(theme.numbers, theme.frame) >= 7


def test_every_cache_is_bounded():
    modules = (arrows, board, canvas, faces, lettering, names, paths, sprites, table, trail)
    caches = [
        each for module in modules for each in vars(module).values() if hasattr(each, "cache_info")
    ]
    assert len(caches) > 10
    assert all(cache.cache_info().maxsize for cache in caches)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Şükrü İ. Ёжиков", "Şükrü İ. Ёжиков"),
        ("🎲 Ada 🎲", "Ada"),
        ("𝓐𝓭𝓪", "Ada"),
        ("សុខា ចាន់ x", ""),
        ("🎲", ""),
    ],
)
def test_a_name_that_the_font_lacks_degrades_neatly(name, drawn):
    assert drawable(name) == drawn


def test_a_long_name_is_cut_to_fit():
    cut = truncate_to_width("W" * 32, 34, 300)
    assert (cut[-1], font(34).getlength(cut) <= 300) == ("…", True)


def test_the_text_board():
    assert text_board(start()).splitlines()[:4] == [
        "X Ben  0/5  167 pips",
        "13 14 15 16 17 18 | 19 20 21 22 23 24",
        " O  .  .  .  X  . |  X  .  .  .  .  O",
        " O           X    |  X              O",
    ]


def test_the_text_board_uses_the_pictures_words_for_the_bar_and_the_tray():
    picture = after({25: 2, 6: 10}, {6: 15}, bar_label="kırık", off_label="toplanan")
    assert text_board(picture).endswith("kırık 2  toplanan 3")


def test_a_long_animation_skips_frames_and_keeps_the_last(monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 4)
    frames = [replace(start(), heading=str(number)) for number in range(10)]
    gif, last = (Image.open(io.BytesIO(animation.animate(some))) for some in (frames, frames[-1:]))
    gif.seek(gif.n_frames - 1)
    assert gif.n_frames == 4
    assert ImageChops.difference(gif.convert("RGB"), last.convert("RGB")).getbbox() is None


@pytest.mark.parametrize(
    "sheet",
    [
        Standings("Empty", ()),
        Standings("Full", (Row("100000", "W" * 32, ("1510?", "10–2"), is_highlighted=True),) * 12),
        Chart("One", (1500,)),
        Chart("Wide", (1500, 900, 2400), below=Chart("PR", (0, 310.5))),
        WinChanceChart("Short", ("山田", ""), ((0.5,),)),
        WinChanceChart("Long", ("W" * 32, "Ben"), ((0.5, 0, 1) * 100,) * 25),
        Bracket("Largest", tuple(("山田",) * 2**n for n in range(5, -1, -1))),
    ],
    ids=lambda sheet: sheet.title,
)
def test_the_clubs_pictures_stay_within_telegrams_size(sheet):
    assert max(Image.open(io.BytesIO(render_sheet(sheet))).size) <= 1280


def test_threads_that_draw_at_once_do_not_mix_their_boards():
    pictures = [replace(start(), theme=theme) for theme in THEMES] * 10
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(render, pictures)) == list(map(render, pictures))
