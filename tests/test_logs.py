import logging
import sys

import pytest

from chatbot.app import _supervise
from chatbot.identity import Platform
from chatbot.logs import RedactingFormatter
from chatbot.tasks import first_of
from tests.support.process import eventually


def test_no_token_survives_in_a_message_an_address_or_a_traceback():
    try:
        raise ValueError("POST /bot123%3Ahush/getMe and /webhooks/42/whisper/messages")
    except ValueError:
        record = logging.makeLogRecord(
            {"msg": "as %s", "args": ("123:hush",), "exc_info": sys.exc_info()}
        )
    line = RedactingFormatter(["123:hush"]).format(record).splitlines()
    assert line[0].endswith("as [token]")
    assert line[-1].endswith("/bot123%3A[token]/getMe and /webhooks/42/[token]/messages")


@pytest.mark.parametrize(
    ("failure", "has_traceback"), [(AttributeError("bug"), True), (ConnectionError("cut"), False)]
)
async def test_an_adapters_bug_has_a_traceback_and_a_lost_connection_has_none(
    failure, has_traceback, caplog
):
    class Failing:
        platform = Platform.DISCORD

        async def run(self, _club):
            raise failure

    await first_of(_supervise(None, Failing()), eventually(lambda: caplog.text))
    assert f"Discord failed ({type(failure).__name__}" in caplog.text
    assert ("Traceback" in caplog.text) is has_traceback
