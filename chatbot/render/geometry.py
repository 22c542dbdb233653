"""Where things are in the picture, in pixels."""

from typing import NamedTuple

WIDTH, HEIGHT = 1024, 840
STRIP = 60
"""The height of a player's strip, above and below the board."""
RAIL = 42
"""The height of the frame's edge that carries the point numbers."""
TOP, BOTTOM = STRIP + RAIL, HEIGHT - STRIP - RAIL
MIDDLE = HEIGHT // 2

POINT_WIDTH, POINT_HEIGHT = 72, 256
HALF = 6 * POINT_WIDTH
CHECKER = 62
STACK = 5
"""The most checkers drawn on a point. The last one of a taller stack carries the count."""
_CHECKER_SPACING = 55

TRAY_WIDTH, TRAY_HEIGHT = 56, 250
BORNE_OFF_HEIGHT = 16
"""The height that a borne-off checker takes in the tray, lying on its edge."""

Spot = tuple[int, int]


def from_edge(height: int) -> int:
    """Return the distance from the board's edge to the centre of a stack's checker at `height`."""
    return CHECKER // 2 + 1 + _CHECKER_SPACING * min(max(height, 0), STACK - 1)


class Geometry(NamedTuple):
    """A board layout.

    A slot is a point in the bottom player's numbers: 1 at bottom right and 24 at top right, or on
    the left if the layout is mirrored.
    """

    left: int
    right: int
    """The left edges of the two halves."""
    top_tray: int
    bottom_tray: int
    """The centres of the trays."""
    is_mirrored: bool = False

    def mirrored(self) -> "Geometry":
        """Return the same layout with left and right exchanged."""
        return Geometry(
            left=WIDTH - HALF - self.right,
            right=WIDTH - HALF - self.left,
            top_tray=WIDTH - self.top_tray,
            bottom_tray=WIDTH - self.bottom_tray,
            is_mirrored=not self.is_mirrored,
        )

    @property
    def bar(self) -> int:
        return (self.left + HALF + self.right) // 2

    def column(self, slot: int) -> int:
        across = 12 - slot if slot <= 12 else slot - 13
        half, index = divmod(11 - across if self.is_mirrored else across, 6)
        return (self.right if half else self.left) + index * POINT_WIDTH + POINT_WIDTH // 2

    def on_point(self, slot: int, height: int) -> Spot:
        """Return the centre of the checker at `height` on a point, counting from 0 at the edge."""
        offset = from_edge(height)
        return self.column(slot), BOTTOM - offset if slot <= 12 else TOP + offset

    def on_bar(self, is_bottom: bool) -> Spot:
        """Return the centre of a side's checker on the bar, near the quarter that it will enter."""
        return self.bar, MIDDLE - 130 if is_bottom else MIDDLE + 130

    def in_tray(self, is_bottom: bool, height: int) -> Spot:
        depth = BORNE_OFF_HEIGHT // 2 + 5 + BORNE_OFF_HEIGHT * max(height, 0)
        return (self.bottom_tray, BOTTOM - depth) if is_bottom else (self.top_tray, TOP + depth)

    def centre_of_half(self, has_home: bool) -> Spot:
        """Return the centre of the half with the bottom player's home, or of the other half."""
        is_right = has_home != self.is_mirrored
        return (self.right if is_right else self.left) + HALF // 2, MIDDLE


BACKGAMMON_LAYOUT = Geometry(left=12, right=512, top_tray=984, bottom_tray=984)
"""The layout for sides that move in opposite directions, and bear off at the same end."""

NARDE_LAYOUT = Geometry(left=72, right=520, top_tray=36, bottom_tray=988)
"""The layout for narde, where both sides move the same way. It has a tray by each home, no bar."""
