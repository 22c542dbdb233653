"""Who may use the operator's routes: `/api/analyse` and `/metrics`."""

import hmac
from dataclasses import dataclass, field
from http import HTTPStatus

from aiohttp import web

from chatbot.addresses import is_loopback
from chatbot.server.errors import ApiError
from chatbot.server.local import is_local
from chatbot.settings import Settings


@dataclass(frozen=True)
class Access:
    """With a public address, no request counts as local.

    A proxy on this machine that rewrites Host and adds no header looks like a local program.
    """

    token: str | None = field(repr=False)
    listens_on_loopback: bool
    has_board: bool
    is_public: bool

    @classmethod
    def of(cls, settings: Settings) -> "Access":
        token = settings.api_token.get_secret_value() if settings.api_token else None
        has_board = settings.public_url is not None
        return cls(token, is_loopback(settings.http_host), has_board, settings.is_public)

    @property
    def analysis_needs_token(self) -> bool:
        """Whether even a local request needs it."""
        return bool(self.token) or self.is_public or not self.listens_on_loopback

    def require_for_analysis(self, request: web.Request) -> None:
        """Raises `ApiError`."""
        if self.analysis_needs_token or not is_local(request):
            self._require_token(request)

    def require_for_metrics(self, request: web.Request) -> None:
        """Raises `ApiError`."""
        if self.is_public or (self.has_board and not is_local(request)):
            self._require_token(request)

    def _require_token(self, request: web.Request) -> None:
        if not self.token:
            where = "With a public address" if self.is_public else "Unless the request is local"
            why = f"{where}, this needs API_TOKEN to be set."
            raise ApiError(HTTPStatus.FORBIDDEN, "token", why)
        scheme, _space, given = request.headers.get("Authorization", "").partition(" ")
        is_right = hmac.compare_digest(given.strip().encode(errors="replace"), self.token.encode())
        if scheme.lower() != "bearer" or not is_right:
            why = "Send API_TOKEN in the header Authorization: Bearer …"
            raise ApiError(HTTPStatus.UNAUTHORIZED, "token", why, WWW_Authenticate="Bearer")
