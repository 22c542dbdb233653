"""Logging that cannot leak a token."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from chatbot.db.errors import DatabaseUnavailable
from chatbot.refusal import Refusal

# Discord puts each interaction's own token in the address that answers it.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


def redacted(text: str, tokens: Iterable[str]) -> str:
    for token in tokens:
        # An address may have a Telegram token's colon escaped, so its secret half is sought too.
        for secret in filter(None, (token, token.split(":")[-1])):
            text = text.replace(secret, "[token]")
    return _INTERACTION_TOKEN.sub(r"\1[token]", text)


class RedactingFormatter(logging.Formatter):
    """Redacts the finished line, because libraries put tokens in addresses and in exceptions."""

    def __init__(self, tokens: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._tokens = list(tokens)

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._tokens)

    def formatException(self, failure: Any) -> str:
        """One that was foreseen says all there is to say."""
        if isinstance(failure[1], DatabaseUnavailable | Refusal):
            return f"  {failure[1]}"
        return super().formatException(failure)


def start_logging(tokens: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(tokens))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("chatbot").setLevel(logging.INFO)
    logging.captureWarnings(True)
