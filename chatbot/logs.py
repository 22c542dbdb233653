"""Logging that cannot leak a token."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from chatbot.db.errors import DatabaseUnavailable
from chatbot.refusal import Refusal

# Discord puts each interaction's own token in the URL for answering it.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


def redacted(text: str, tokens: Iterable[str]) -> str:
    for token in tokens:
        # A URL may escape a Telegram token's colon, so the secret half alone is replaced too.
        for secret in filter(None, (token, token.split(":")[-1])):
            text = text.replace(secret, "[token]")
    return _INTERACTION_TOKEN.sub(r"\1[token]", text)


class RedactingFormatter(logging.Formatter):
    """Removes tokens from the formatted line, since libraries put them in URLs and exceptions."""

    def __init__(self, tokens: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._tokens = list(tokens)

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._tokens)

    def formatException(self, failure: Any) -> str:
        """Format an expected error as its message alone, and any other with its traceback."""
        if isinstance(failure[1], DatabaseUnavailable | Refusal):
            return f"  {failure[1]}"
        return super().formatException(failure)


def start_logging(tokens: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(tokens))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("chatbot").setLevel(logging.INFO)
    logging.captureWarnings(True)
