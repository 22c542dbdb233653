import logging
import sys

from chatbot.logs import RedactingFormatter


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
