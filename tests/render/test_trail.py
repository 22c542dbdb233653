from dataclasses import replace
from itertools import islice, pairwise

import pytest

from chatbot.api import BACKGAMMON, NARDE
from chatbot.render import geometry as g
from chatbot.render.board import paint, render
from chatbot.render.description import Arrow
from chatbot.render.paths import Box
from chatbot.render.themes import THEMES
from chatbot.render.trail import Trail
from chatbot.rules.position import BAR, OFF
from tests.render.pictures import after, layout, random_pictures, shows
from tests.support.games import FIRST, SECOND

CLASSIC = THEMES["classic"]
PLACES = [(slot, height) for slot in range(1, 25) for height in range(g.STACK)]


def marks(picture, variant=BACKGAMMON, colour=None):
    """The places that show a ghost, and those that show a dot, as read from the pixels."""
    image, colour = paint(picture).convert("RGB"), colour or THEMES[picture.theme].trail

    def showing(*offsets):
        spots = {place: layout(variant).on_point(*place) for place in PLACES}
        return {
            place
            for place, (x, y) in spots.items()
            if all(shows(image, (x + dx, y + dy), colour) for dx, dy in offsets)
        }

    corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    ghosts = showing(*((11 * x, 20 * y) for x, y in corners))
    return ghosts, showing((0, 0), *((8 * x, 8 * y) for x, y in corners))


def paths(picture, variant=BACKGAMMON):
    return Trail(picture, layout(variant), CLASSIC).paths([])


def lines(path):
    return [Box.around(*line, 6) for line in pairwise(path)]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("bottom", "source", "target"), [(FIRST, 20, 15), (SECOND, 8, 3)])
def test_a_ghost_shows_where_a_checker_was_and_a_dot_where_it_is(theme, bottom, source, target):
    picture = after({20: 1, 15: 3}, {24: 15}, (20, 15), variant=NARDE, theme=theme, bottom=bottom)
    assert marks(picture, NARDE) == ({(source, 1)}, {(target, 2)})


def test_a_draft_is_marked_in_the_colour_for_what_can_be_done_now():
    picture = after({8: 1}, {1: 2}, (13, 8, True))
    assert marks(picture, colour=CLASSIC.accent) == ({(13, 0)}, {(8, 0)})
    assert marks(picture) == (set(), set())


def test_checkers_that_made_the_same_move_share_an_arrow_and_are_each_marked():
    picture = after({8: 4}, {1: 2}, *[(13, 8)] * 3)
    assert len(paths(picture)) == 1
    assert marks(picture) == ({(13, 0), (13, 1), (13, 2)}, {(8, 1), (8, 2), (8, 3)})


def test_a_checker_that_hit_and_ran_leaves_a_ghost_where_it_hit():
    picture = after({4: 1}, {BAR: 1}, (13, 8), (8, 4))
    assert marks(picture) == ({(13, 0), (8, 0)}, {(4, 0)})


def test_a_checker_that_was_then_hit_is_a_ghost_above_the_one_that_hit_it():
    arrows = (Arrow(FIRST, 13, 8), Arrow(SECOND, 22, 17))
    picture = after({BAR: 1}, {17: 1}, arrows=arrows)
    assert marks(picture) == ({(13, 0), (3, 0), (8, 1)}, {(8, 0)})


def test_entering_leaves_a_ghost_on_the_bar():
    trail = Trail(after({20: 1}, {1: 2}, (BAR, 20)), g.BACKGAMMON_LAYOUT, CLASSIC)
    assert trail.ghost_spots() == [g.BACKGAMMON_LAYOUT.on_bar(is_bottom=True)]


def test_only_the_checkers_just_borne_off_are_coloured():
    image = paint(after({6: 10}, {1: 2}, (5, OFF), (4, OFF))).convert("RGB")
    spots = [g.BACKGAMMON_LAYOUT.in_tray(True, height) for height in range(5)]
    coloured = [shows(image, (x + 15, y), CLASSIC.trail) for x, y in spots]
    assert coloured == [False, False, False, True, True]


def test_the_count_of_a_tall_stack_is_coloured_when_a_checker_joins_it():
    image = paint(after({13: 7, 6: 8}, {1: 2}, (13, 6))).convert("RGB")
    spots = [g.BACKGAMMON_LAYOUT.on_point(slot, g.STACK) for slot in (13, 6)]
    assert [shows(image, (x, y - 18), CLASSIC.trail) for x, y in spots] == [False, True]


@pytest.mark.parametrize(
    ("mine", "move", "passed"),
    [({20: 3, 17: 1}, (22, 17), 20), ({12: 4, 9: 1}, (13, 9), 12)],
    ids=["along a side", "round the corner"],
)
def test_an_arrow_goes_round_the_checkers_in_its_way(mine, move, passed):
    (path,) = paths(after(mine, {1: 2}, move, variant=NARDE), NARDE)
    ends = (g.NARDE_LAYOUT.on_point(passed, height) for height in (0, mine[passed] - 1))
    assert not Box.around(*ends, g.CHECKER // 2).overlapping(lines(path))


def test_a_long_move_passes_outside_a_short_one():
    long, short = paths(after({17: 1, 19: 1}, {1: 2}, (23, 17), (21, 19), variant=NARDE), NARDE)
    assert not any(line.overlapping(lines(short)) for line in lines(long))


@pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda variant: variant.name)
@pytest.mark.parametrize("heights", [(0, 1), (0, 7), (7, 1), (7, 7)])
def test_every_move_has_a_path_from_its_source_to_its_target(variant, heights):
    places = layout(variant)

    def column(point):
        return {BAR: places.bar, OFF: places.bottom_tray}.get(point) or places.column(point)

    for source in range(1, BAR + (variant is BACKGAMMON)):
        for target in range(source):
            mine = {source: heights[0]} | ({target: heights[1]} if target else {})
            (path,) = paths(after(mine, {}, (source, target), variant=variant), variant)
            assert abs(path[0][0] - column(source)) < g.CHECKER // 2
            assert abs(path[-1][0] - column(target)) < g.CHECKER // 2
            assert all((x == u) != (y == v) for (x, y), (u, v) in pairwise(path))
            assert all(g.TOP < y < g.BOTTOM for _x, y in path)


@pytest.mark.parametrize("variant", [BACKGAMMON, NARDE], ids=lambda variant: variant.name)
def test_several_plays_at_once_are_drawn_in_a_small_file(variant):
    for picture in islice(random_pictures(variant, seed=1, plays=3), 0, 120, 3):
        assert len(render(replace(picture, bottom=picture.mover))) < 100_000
