"""Serving the page and its scripts, which are the same for everybody."""

import hashlib
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web
from yarl import URL

from chatbot.match.page_links import PATH
from chatbot.messages.language import translator_accepted_by
from chatbot.render.themes import THEMES, Theme

_FOLDER = Path(__file__).with_name("page")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors https://web.telegram.org; require-trusted-types-for 'script'"
)


class PageFiles:
    def __init__(self, public_url: str) -> None:
        paths = sorted(path for path in _FOLDER.iterdir() if path.suffix in _TYPES)
        self._files = {path.name: path.read_text(encoding="utf-8") for path in paths}
        self._files["themes.css"] = "".join(_theme_css(*each) for each in THEMES.items())
        self._page = Template((_FOLDER / "index.html").read_text(encoding="utf-8"))
        everything = "".join([self._page.template, *self._files.values()])
        self.version = hashlib.sha256(everything.encode()).hexdigest()[:12]
        """Changes with any file, so that a page which an older release served can reload."""
        # Older versions of Safari do not count a WebSocket as 'self'.
        socket = str(URL(public_url).origin()).replace("http", "ws", 1)
        self._headers = {
            "Content-Security-Policy": _POLICY.format(socket=socket),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
            "Cache-Control": "no-cache",
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/{PATH}", _add_slash),
            web.get(f"/{PATH}/static/{{name}}", self._serve_file),
            web.get(f"/{PATH}/{{key:[^/]*}}", self._serve_page),
        ]

    async def _serve_page(self, request: web.Request) -> web.Response:
        _ = translator_accepted_by(request.headers.get("Accept-Language", ""))
        scripts = (name for name in self._files if name.endswith(".js"))
        page = self._page.substitute(
            language=_.language,
            version=self.version,
            preloads="".join(f'<link rel="modulepreload" href="static/{n}">' for n in scripts),
            connecting=escape(_.label("Connecting…")),
            no_script=escape(_.label("This page needs JavaScript.")),
        )
        return self._response(page, "text/html")

    async def _serve_file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        if any(tag.value == self.version for tag in request.if_none_match or ()):
            raise web.HTTPNotModified(headers=self._headers)
        response = self._response(self._files[name], _TYPES[Path(name).suffix])
        response.etag = self.version
        return response

    def _response(self, text: str, kind: str) -> web.Response:
        response = web.Response(text=text, content_type=kind, headers=self._headers)
        response.enable_compression()
        return response


async def _add_slash(_request: web.Request) -> web.Response:
    raise web.HTTPFound(f"{PATH}/")


def _theme_css(name: str, theme: Theme) -> str:
    """Write a theme's colours as CSS variables, so that the page matches the chat's pictures."""
    colours = {part: colour for part, colour in theme._asdict().items() if isinstance(colour, str)}
    colours |= {f"point-{number}": colour for number, colour in enumerate(theme.points)}
    for seat, checker in enumerate(theme.checkers):
        colours |= {f"{part}-{seat}": colour for part, colour in checker._asdict().items()}
    variables = "".join(f"--{part.replace('_', '-')}:{colour};" for part, colour in colours.items())
    return f'[data-theme="{name}"]{{{variables}}}\n'
