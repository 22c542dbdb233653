"""What must hold of any refusal, and of any position that is accepted."""

import pickle
import re
from functools import wraps

from chatbot.messages.language import LANGUAGES, translator_for
from chatbot.messages.text import plain, width
from chatbot.refusal import Refusal
from chatbot.rules.position import BAR, CHECKERS, OFF
from chatbot.rules.variants import NARDE

_LONGEST_MESSAGE = 2000
"""Discord's limit, which is the lower one."""
_UNSHOWABLE = re.compile("[\0-\t\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
"""Controls, which a terminal would obey, direction overrides, and what UTF-8 cannot hold."""


class Refused(Exception):
    """The input was refused, as any input may be."""


def read(parse, *arguments):
    """Return what `parse` reads, or end the check. A `Refusal` from anything else is a finding."""
    try:
        return parse(*arguments)
    except Refusal as refusal:
        require_tellable(refusal)
        raise Refused from refusal


def attempt(parse, *arguments):
    """Return what `parse` reads, or None if it refuses."""
    try:
        return read(parse, *arguments)
    except Refused:
        return None


def checks(function):
    """Make a function that calls `read` return whether its input was accepted."""

    @wraps(function)
    def check(choice, data):
        try:
            function(choice, data)
        except Refused:
            return False
        return True

    return check


def require_tellable(refusal):
    """A refusal can come back from a worker, and fits a message in every language."""
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)
    for _ in map(translator_for, LANGUAGES):
        text = _(refusal.reason.value, **refusal.fields)
        require_showable(plain(text))
        assert width(text) <= _LONGEST_MESSAGE, refusal.reason


def require_showable(text):
    assert not _UNSHOWABLE.search(text), text


def require_valid(match):
    game, variant = match.game, match.rules.variant
    mine, theirs = game.position
    assert sum(mine) == sum(theirs) == CHECKERS
    assert not any(mine[at] and theirs[variant.movement.facing[at]] for at in range(OFF + 1, BAR))
    assert not (variant is NARDE and (mine[BAR] or theirs[BAR]))
    assert game.cube.value.bit_count() == 1
    assert min(*match.score, match.rules.length) >= 0
