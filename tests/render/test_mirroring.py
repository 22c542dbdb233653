import io
from dataclasses import replace
from itertools import islice

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

from chatbot.api import BACKGAMMON, NARDE
from chatbot.render import board, sprites, table
from chatbot.render import geometry as g
from chatbot.render.animation import animate
from chatbot.render.board import paint
from chatbot.render.description import Die
from chatbot.render.text import text_board
from chatbot.rules.game import Cube
from chatbot.rules.position import BAR
from chatbot.rules.variants import VARIANTS
from tests.render.pictures import after, layout, random_pictures
from tests.support.games import FIRST, SECOND


def both_ways(picture):
    return [paint(replace(picture, home_on_left=flip)).convert("RGB") for flip in (False, True)]


def are_mirror_images(picture):
    """Whether the two boards differ by no more than the thin edges of their shapes."""
    usual, flipped = (image.crop((0, g.TOP, g.WIDTH, g.BOTTOM)) for image in both_ways(picture))
    difference = ImageChops.difference(ImageOps.mirror(usual), flipped).convert("L")
    return difference.filter(ImageFilter.MinFilter(3)).getextrema()[1] < 24


@pytest.fixture
def without_text(monkeypatch):
    monkeypatch.setattr(board, "write", lambda *_arguments: 0)


@pytest.mark.usefixtures("without_text")
@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("bottom", [FIRST, SECOND])
def test_checkers_trays_dice_and_arrows_are_mirrored(name, bottom):
    for picture in islice(random_pictures(VARIANTS[name], seed=2, plays=2), 5, 60, 25):
        assert are_mirror_images(replace(picture, bottom=bottom, dice=(Die(5), Die(5))))


@pytest.mark.usefixtures("without_text")
@pytest.mark.parametrize(
    "fields",
    [
        {"shows_route": True},
        {"cube": Cube(2, SECOND)},
        {"double_offered": True},
        {"movable": frozenset({6, BAR})},
        {"picked": 6, "reachable": frozenset({3, 0})},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_the_cube_the_route_and_the_marks_are_mirrored(fields):
    assert are_mirror_images(after({BAR: 1, 6: 3}, {6: 2}, **fields))


@pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda variant: variant.name)
def test_numbers_names_and_dice_read_the_same_way(variant):
    usual, flipped = both_ways(after({6: 3}, {6: 2}, variant=variant, dice=(Die(3), Die(2))))

    def reads_the_same(x, top, half_width, height):
        one = usual.crop((x - half_width, top, x + half_width, top + height))
        x = g.WIDTH - x
        return one == flipped.crop((x - half_width, top, x + half_width, top + height))

    for slot in range(1, 25):
        top = g.BOTTOM + 2 if slot <= 12 else g.STRIP
        assert reads_the_same(layout(variant).column(slot), top, 34, g.RAIL - 2)
    x, y = layout(variant).centre_of_half(has_home=True)
    assert reads_the_same(x, y - sprites.DIE // 2, 80, sprites.DIE)
    assert reads_the_same(g.WIDTH // 2, 0, g.WIDTH // 2, g.STRIP)


def test_every_empty_board_fits_in_the_cache():
    themes, layouts, numberings = len(board.THEMES), 4, 2
    assert table.empty_board.cache_info().maxsize >= themes * layouts * numberings


def test_an_animation_is_mirrored():
    picture = after({1: 5}, {1: 1}, home_on_left=True)
    frame = Image.open(io.BytesIO(animate([picture]))).convert("L")
    x, y = g.BACKGAMMON_LAYOUT.on_point(1, 2)
    scale = frame.width / g.WIDTH
    left, right = (frame.getpixel((at * scale, y * scale)) for at in (g.WIDTH - x, x))
    assert left > 240 > right


def test_the_text_board_is_mirrored():
    lines = text_board(after({24: 1, 2: 12}, {12: 1}, home_on_left=True)).splitlines()
    assert lines[1:3] == [
        "24 23 22 21 20 19 | 18 17 16 15 14 13",
        " O  .  .  .  .  . |  .  .  .  .  .  X",
    ]
    assert lines[4] == "   12             |"
    assert lines[-2] == " 1  2  3  4  5  6 |  7  8  9 10 11 12"
