"""Restricting routes to this machine's programs, and refusing other sites in its browser."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return host == "localhost"


def is_local(request: web.Request) -> bool:
    """Whether the request comes from this machine, and not from another site's page.

    The host name is checked too, since any site can point a name of its own at 127.0.0.1.
    """
    own_origin = f"{request.scheme}://{request.host}"
    try:
        is_named = is_loopback(request.url.host)
    except ValueError:
        return False
    return (
        is_named
        and is_loopback(request.remote)
        and request.headers.get("Origin", own_origin) == own_origin
    )


def restrict_to_local(routes: Iterable[web.RouteDef]) -> list[web.RouteDef]:
    def guarded(handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            if not is_local(request):
                raise web.HTTPForbidden(
                    text="The demo is only for its own page, at 127.0.0.1 or localhost."
                )
            response = await handler(request)
            response.headers.update(_HEADERS)
            return response

        return handle

    return [web.route(each.method, each.path, guarded(each.handler)) for each in routes]
