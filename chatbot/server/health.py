"""`/healthz` and `/metrics`."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Gauge, generate_latest

from chatbot.db.errors import DatabaseUnavailable
from chatbot.delivery.club import Club
from chatbot.identity import Platform
from chatbot.match.store import alarms, boards, match_lists
from chatbot.match.store.records import Status
from chatbot.server.access import Access
from chatbot.server.errors import ApiError

_UP, _STANDING_BY, _DOWN = "up", "standing by", "down"


def routes(club: Club, platforms: Collection[Platform], access: Access) -> list[web.RouteDef]:
    async def health(_request: web.Request) -> web.Response:
        parts = await _part_states(club, platforms)
        is_healthy = _DOWN not in parts.values()
        return web.json_response({"ok": is_healthy, **parts}, status=200 if is_healthy else 503)

    async def metrics(request: web.Request) -> web.Response:
        try:
            access.require_for_metrics(request)
        except ApiError as refusal:
            return refusal.response
        gauges = await _gauges(club, await _part_states(club, platforms))
        body = generate_latest() + generate_latest(gauges)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    return [web.get("/healthz", health), web.get("/metrics", metrics)]


async def _part_states(club: Club, platforms: Collection[Platform]) -> dict[str, str]:
    database, parts = club.manager.database, {"database": _DOWN}
    with suppress(DatabaseUnavailable):
        async with database.read() as tx:
            await alarms.last_beat(tx, Platform.DISCORD)
        is_failing = database.is_failing or database.is_damaged or club.heartbeat.is_failing
        parts["database"] = _DOWN if is_failing else _UP
    for platform in platforms:
        is_waiting = any(role.startswith(platform) for role in club.standing_by)
        is_up = platform in club.heartbeat.connected_shards
        parts[platform] = _UP if is_up else _STANDING_BY if is_waiting else _DOWN
    return parts


async def _gauges(club: Club, parts: Mapping[str, str]) -> CollectorRegistry:
    """Return the gauges whose values are read at the time of the request."""
    registry = CollectorRegistry()
    up = Gauge("sheshbesh_up", "Whether a part is serving", ["part"], registry=registry)
    for part, state in parts.items():
        up.labels(part).set(state == _UP)
    with suppress(DatabaseUnavailable):
        async with club.manager.database.read() as tx:
            running = await match_lists.count(tx, Status.RUNNING)
            behind, since = await boards.backlog(tx)
        lag = club.manager.now() - since if since else 0
        for name, meaning, value in (
            ("matches_running", "Matches that are being played", running),
            ("boards_behind", "Boards that wait to be redrawn", behind),
            ("board_lag_seconds", "How long the first of those has waited", lag),
        ):
            Gauge(f"sheshbesh_{name}", meaning, registry=registry).set(value)
    return registry
