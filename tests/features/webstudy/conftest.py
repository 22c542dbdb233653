import pytest

from tests.features.webboard.conftest import browser, hall, visit, web  # noqa: F401
from tests.features.webstudy.studies import Study, play_short_match


@pytest.fixture
async def study(web, ada, ben):  # noqa: F811
    """Ada's link to the match of `play_short_match`."""
    await play_short_match(web, ada, ben)
    return await Study.asked_by(ada)
