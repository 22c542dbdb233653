"""How long a board takes, encoding included, beside a plain redraw at twice the size."""

import io
import resource
import statistics
import time
from dataclasses import replace

from PIL import Image, ImageDraw

from benchmarks import corpus
from chatbot.match.views.picture import arrows_of, position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render import geometry as g
from chatbot.render.board import render
from chatbot.render.description import BoardPicture
from chatbot.render.themes import THEMES
from chatbot.render.typography.faces import font
from chatbot.rules.events import Played
from chatbot.rules.seats import Pair, Seat

_BASELINE_EVERY = 20


def pictures() -> list[BoardPicture]:
    """Every turn, with its arrows and marks. Each match has its own names and theme."""
    found = []
    for number, replay in enumerate(corpus.matches()):
        names, theme = Pair(f"Left {number}", f"Right {number}"), list(THEMES)[number % len(THEMES)]
        for game in replay.games:
            trail = arrows_of(Seat.FIRST, (), is_draft=False)
            for before, event in game.decisions:
                if isinstance(event, Played):
                    movable = frozenset(step.source for step in before.turn.draft().next_steps())
                    picture = position_picture(ENGLISH, before, names)
                    found.append(replace(picture, arrows=trail, movable=movable, theme=theme))
                    trail = arrows_of(event.seat, event.steps, is_draft=False)
    return found


def redrawn(picture: BoardPicture) -> bytes:
    """The usual way: just points, numbers and checkers at 2×, scaled down, as a default PNG."""
    theme, image = THEMES[picture.theme], Image.new("RGB", (2 * g.WIDTH, 2 * g.HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 2 * g.TOP, 2 * g.WIDTH, 2 * g.BOTTOM), theme.field)
    for slot in range(1, 25):
        x, base, inward = (
            2 * g.BACKGAMMON_LAYOUT.column(slot),
            *((g.BOTTOM, -1) if slot <= 12 else (g.TOP, 1)),
        )
        corners = [
            (x - 70, 2 * base),
            (x + 70, 2 * base),
            (x, 2 * (base + inward * g.POINT_HEIGHT)),
        ]
        draw.polygon(corners, theme.points[slot % 2])
        draw.text((x, 2 * (base - inward * 20)), str(slot), theme.numbers, font(58), "mm")
        for seat in Seat:
            face, _groove, rim, _ink = theme.checkers[seat]
            for height in range(
                min(picture.sides[seat].checkers[picture.slot(seat, slot)], g.STACK)
            ):
                draw.circle(
                    (x, 2 * g.BACKGAMMON_LAYOUT.on_point(slot, height)[1]), g.CHECKER, face, rim, 4
                )
    file = io.BytesIO()
    image.resize((g.WIDTH, g.HEIGHT), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def main() -> None:
    """Each board is drawn once, from cold caches, so every miss is counted."""
    boards, before = pictures(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    ours, plain, sizes = [], [], []
    for index, picture in enumerate(boards):
        start = time.process_time()
        sizes.append(len(render(picture)))
        ours.append(time.process_time() - start)
        if index % _BASELINE_EVERY == 0:
            start = time.process_time()
            redrawn(picture)
            plain.append(time.process_time() - start)
    mean, baseline = statistics.mean(ours) * 1000, statistics.mean(plain) * 1000
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(
        f"{len(boards)} boards of {g.WIDTH}×{g.HEIGHT} from {corpus.SOURCE}: {mean:.1f} ms each, "
        f"{baseline / mean:.1f} times as fast as the redraw ({baseline:.0f} ms).\n"
        f"{statistics.mean(sizes):,.0f} bytes on average, {max(sizes):,} at most. "
        f"Peak memory grew by {grown:.0f} MB, the redraw's included."
    )


if __name__ == "__main__":
    main()
