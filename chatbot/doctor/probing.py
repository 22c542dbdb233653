"""Sending the web board's requests to an address, and explaining why they fail if they do."""

import errno
import json
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import aiohttp
from aiohttp import web
from yarl import URL

from chatbot.match.page_links import PATH
from chatbot.server.installation import ID_FIELD, ID_PATH, id_route

_TIMEOUT = 10
_MOST_BYTES = 1024
_SOCKET_PATH = f"/{PATH}/socket"
_GATEWAY_ERRORS = (
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
)


class ProbeFailed(Exception):
    """The message gives the operator the cause and the remedy."""


def stand_in_routes(installation: str) -> list[web.RouteDef]:
    """Return routes that answer the probes as a running bot does."""

    async def accept(request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.receive()
        return socket

    return [id_route(installation), web.get(_SOCKET_PATH, accept)]


async def installation_at(url: str, local: str) -> str:
    """Return the id of the installation at `url`, which should lead to `local`.

    Raises `ProbeFailed`.
    """
    async with _session(url) as session, session.get(url + ID_PATH, allow_redirects=False) as got:
        body = b""
        while chunk := await got.content.read(_MOST_BYTES - len(body)):
            body += chunk
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(body)[ID_FIELD])
    if got.status in _GATEWAY_ERRORS:
        raise ProbeFailed(
            f"The proxy at {url} cannot reach the bot (status {got.status}). Point it at {local}."
        )
    if target := got.headers.get("Location"):
        raise ProbeFailed(
            f"{url} redirects to {target[:200]!r}. Set PUBLIC_URL to the final address, and let "
            f"the proxy pass it to {local} with no login."
        )
    prefix = URL(url).path.rstrip("/")
    stripping = f", and make it strip {prefix} from the path" if prefix else ""
    raise ProbeFailed(
        f"Another site answers at {url} (status {got.status}). Check the name's DNS record. "
        f"Point the proxy at {local}{stripping}."
    )


async def open_socket(url: str) -> None:
    """Open the board's WebSocket as a page does, and close it. Raises `ProbeFailed`."""
    async with _session(url) as session:
        try:
            socket = await session.ws_connect(url + _SOCKET_PATH, origin=str(URL(url).origin()))
        except aiohttp.WSServerHandshakeError as error:
            if error.status == HTTPStatus.SERVICE_UNAVAILABLE:
                raise ProbeFailed(
                    "The bot takes no WebSockets now (status 503). It is full, starting or "
                    "standing by. Point the proxy at the process that holds the role web."
                ) from None
            raise ProbeFailed(
                f"The proxy does not pass WebSockets (status {error.status}). Make it pass the "
                f"Upgrade and Connection headers for {_SOCKET_PATH}, over HTTP/1.1."
            ) from None
        await socket.close()


@asynccontextmanager
async def _session(url: str) -> AsyncIterator[aiohttp.ClientSession]:
    """Yield a session whose network errors become `ProbeFailed`."""
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context())
    timeout = aiohttp.ClientTimeout(total=_TIMEOUT)
    try:
        async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
            yield session
    except (aiohttp.ClientError, TimeoutError) as error:
        raise ProbeFailed(_explain(error, URL(url))) from None


def _explain(error: Exception, url: URL) -> str:
    place = f"{url.host}, port {url.port}"
    match error:
        case aiohttp.ClientConnectorDNSError():
            return (
                f"There is no host named {url.host}. Check its spelling, and give it a DNS record "
                "with this machine's public address."
            )
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            return (
                f"The certificate of {url.host} is not valid "
                f"({getattr(cause, 'verify_message', cause)}). Give the proxy a current "
                "certificate for that name, from an authority that browsers trust."
            )
        case aiohttp.ClientSSLError():
            return (
                f"TLS fails at {place}. The bot speaks plain HTTP, so a proxy must answer there, "
                f"with a certificate for {url.host}. If one does, see its log."
            )
        case aiohttp.ClientConnectorError(errno=errno.ECONNREFUSED):
            return (
                f"The connection to {place} was refused. Start the proxy, or correct the port in "
                "PUBLIC_URL."
            )
        case TimeoutError():
            return (
                f"There was no answer from {place} in {_TIMEOUT} seconds. Check the DNS record and "
                "the firewall. Some routers let only other networks reach their public address."
            )
    return (
        f"The request to {place} failed ({type(error).__name__}: {error}). Check that the proxy "
        "is running, and see its log."
    )
