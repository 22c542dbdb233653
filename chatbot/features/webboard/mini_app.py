"""Checking the `initData` by which Telegram tells a Mini App who has opened it."""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel, Json, ValidationError

from chatbot.identity import Address, Platform
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import HOUR

LIFETIME = HOUR


class LaunchRefused(Reason):
    FORGED = N_(
        "I cannot confirm that Telegram opened this page. Close it, and press Open board under "
        "your match in the chat, or send me /table."
    )
    STALE = N_(
        "This page was opened too long ago. Close it, and press Open board under your match in the "
        "chat, or send me /table."
    )


class Launch(NamedTuple):
    account: Address
    start_param: str
    """Anybody can choose this, so it proves nothing."""


class _User(BaseModel):
    id: int


class _Fields(BaseModel):
    user: Json[_User]
    auth_date: int
    start_param: str = ""


def read_launch(init_data: str, bot_token: str | None, now: float) -> Launch:
    """Return who opened the Mini App. Raises `Refusal` if the data is forged or stale."""
    pairs = sorted(parse_qsl(init_data, keep_blank_values=True))
    given = dict(pairs).get("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in pairs if name != "hash")
    secret = hmac.digest(b"WebAppData", (bot_token or "").encode(), "sha256")
    expected = hmac.digest(secret, signed.encode(), "sha256").hex()
    if not (bot_token and hmac.compare_digest(given.encode(), expected.encode())):
        raise Refusal(LaunchRefused.FORGED)
    try:
        fields = _Fields.model_validate(dict(pairs))
    except ValidationError:
        raise Refusal(LaunchRefused.FORGED) from None
    if now > fields.auth_date + LIFETIME:
        raise Refusal(LaunchRefused.STALE)
    return Launch(Address(Platform.TELEGRAM, str(fields.user.id)), fields.start_param)
