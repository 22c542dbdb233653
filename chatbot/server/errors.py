"""Refusing a program's request, with the reason as JSON."""

from http import HTTPStatus

from aiohttp import web


class ApiError(Exception):
    def __init__(self, status: HTTPStatus, kind: str, message: str, **headers: str) -> None:
        body = {"error": {"kind": kind, "message": message}}
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.response = web.json_response(body, status=status, headers=named)
