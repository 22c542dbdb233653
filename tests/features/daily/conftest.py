import pytest

from tests.features.tournaments.events import moderator
from tests.support.puzzles import invent_puzzles


@pytest.fixture
async def engines(club):
    return await invent_puzzles(club)


@pytest.fixture
def mod(club, engines):
    """The club's clock begins on Friday 15 January 2027, at 08:00 UTC."""
    return moderator(club)
