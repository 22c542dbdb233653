"""Pictures of set positions and of random games, and ways to read their pixels."""

from dataclasses import replace

from PIL import ImageColor

from chatbot.api import BACKGAMMON, NARDE, Position, Ruleset
from chatbot.match.views.picture import arrows_of, position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render import geometry
from chatbot.render.description import Arrow
from chatbot.rules.events import Played
from tests.support.games import FIRST, at, random_match


def after(mine, theirs, *moves, variant=BACKGAMMON, **fields):
    """The picture of a position that the first seat reached by `moves`."""
    match = at(Position.of(mine, theirs), rules=Ruleset(variant, 5)).match
    arrows = tuple(Arrow(FIRST, *move) for move in moves)
    return replace(position_picture(ENGLISH, match), **{"arrows": arrows, **fields})


def random_pictures(variant, seed, plays=1):
    """Yield a picture after each play of a random game, with arrows for the last `plays`."""
    for referee in random_match(Ruleset(variant, 1), seed, resigns=0):
        played = [event for event in referee.events if isinstance(event, Played)]
        if played and referee.match.game.roll and not referee.match.ending:
            arrows = (arrows_of(e.seat, e.steps, is_draft=False) for e in played[-plays:])
            yield replace(position_picture(ENGLISH, referee.match), arrows=sum(arrows, ()))


def layout(variant):
    return geometry.NARDE_LAYOUT if variant is NARDE else geometry.BACKGAMMON_LAYOUT


def shows(image, spot, colour):
    pairs = zip(image.getpixel(spot), ImageColor.getrgb(colour), strict=True)
    return all(abs(one - other) < 9 for one, other in pairs)
