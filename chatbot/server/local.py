"""Restricting routes to this machine's programs, and refusing other sites in its browser."""

import hmac
from collections.abc import Iterable

from aiohttp import web
from aiohttp.typedefs import Handler

from chatbot.addresses import is_loopback

KEY_PARAMETER = "key"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip")


def is_local(request: web.Request) -> bool:
    """Whether the request comes from this machine, and not from a proxy or another site's page.

    The host name is checked too, since any site can point a name of its own at 127.0.0.1. A proxy
    that rewrites Host and adds no header is not noticed.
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
        and not any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)
    )


def restrict_to_local(routes: Iterable[web.RouteDef], key: str | None) -> list[web.RouteDef]:
    """Guard the demo's routes. With `key`, a request also needs it, in its query or in a cookie."""

    def guarded(handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            if not is_local(request):
                raise web.HTTPForbidden(
                    text="The demo is only for its own page, at 127.0.0.1 or localhost."
                )
            # Browsers share cookies between ports, and two demos have different keys.
            cookie = f"sheshbesh-demo-{request.url.port}"
            is_in_query = _is_key(request.query.get(KEY_PARAMETER), key)
            if key and not (is_in_query or _is_key(request.cookies.get(cookie), key)):
                raise web.HTTPForbidden(
                    text="Open the address that the demo printed when it last started."
                )
            response = await handler(request)
            response.headers.update(_HEADERS)
            if key and is_in_query:
                response.set_cookie(cookie, key, httponly=True, samesite="Strict")
            return response

        return handle

    return [web.route(each.method, each.path, guarded(each.handler)) for each in routes]


def _is_key(given: str | None, key: str | None) -> bool:
    return bool(given and key and hmac.compare_digest(given.encode(errors="replace"), key.encode()))
