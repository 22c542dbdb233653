"""Logging that cannot leak a token."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from chatbot.refusal import Refusal
from chatbot.store.errors import DatabaseUnavailable

# Discord puts each interaction's own token in the address that answers it.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class RedactingFormatter(logging.Formatter):
    """Redacts the finished line, because libraries put tokens in addresses and in exceptions."""

    def __init__(self, tokens: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        # An address may have a Telegram token's colon escaped, so its secret half is listed too.
        self._secrets = [secret for token in tokens for secret in (token, token.split(":")[-1])]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in filter(None, self._secrets):
            line = line.replace(secret, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", line)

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
