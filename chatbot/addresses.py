"""The addresses at which the bot's HTTP server is reached."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import AnyHttpUrl, ValidationError

LONGEST_PUBLIC_URL = 312
"""Discord allows a link 512 characters, and the board adds up to 200."""

_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_BOARD_ENDING = re.compile(r"(/+table)?/*$")


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return (host or "").lower() == "localhost"


def is_loopback_url(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname)


def local_url(host: str, port: int) -> str:
    """Return the URL, with no final slash, at which this machine reaches its own listener."""
    with suppress(ValueError):
        host = str(ip_address(host))
    host = _LOOPBACK_FOR_WILDCARD.get(host, host).lower()
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def clean_public_url(typed: str) -> str:
    """Return the address as a browser writes it, with no final slash or `/table`.

    Raises `ValueError` with a one-line message. It never quotes the text, which may have a
    password.
    """
    typed = typed.strip()
    if not typed.lower().startswith(("https://", "http://")):
        raise ValueError("It must start with https://, as in https://club.example.com")
    try:
        url = AnyHttpUrl(typed)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error", "it cannot be read")
        raise ValueError(f"It is not a web address: {cause}") from None
    if url.username or url.password:
        raise ValueError("It cannot have a user name or a password, since every player sees it")
    if url.query is not None:
        raise ValueError("It cannot have a query. Remove the ? and what follows it")
    if url.fragment is not None:
        raise ValueError("It cannot have a fragment. Remove the # and what follows it")
    if url.scheme == "http" and not is_loopback_url(str(url)):
        raise ValueError("It must start with https://. Plain http is only for loopback addresses")
    parts = urlsplit(str(url))
    clean = f"{parts.scheme}://{parts.netloc}{_BOARD_ENDING.sub('', parts.path)}"
    if len(clean) > LONGEST_PUBLIC_URL:
        raise ValueError(
            f"It has {len(clean)} characters, and Discord's links leave room for "
            f"{LONGEST_PUBLIC_URL}"
        )
    return clean
