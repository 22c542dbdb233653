"""Serving a page and its scripts, which are the same for everybody."""

import hashlib
import os
import re
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web
from yarl import URL

from chatbot.messages.language import translator_accepted_by
from chatbot.render.themes import THEMES, Theme

BOARD_FOLDER = Path(__file__).with_name("page")

_IMPORT = re.compile(r'^(?:import .*|\}) from "(.+)";$', re.MULTILINE)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors https://web.telegram.org; require-trusted-types-for 'script'"
)


class PageFiles:
    """Serves a folder's `index.html` at `/{path}/{key}`, and its files under `/{path}/static/`.

    The web board's own files are served too. They lie in `static/` as they do on disk, so that
    another feature's page can import them by their relative paths.
    """

    def __init__(self, public_url: str, path: str, folder: Path = BOARD_FOLDER) -> None:
        root = os.path.commonpath([folder, BOARD_FOLDER])

        def name_of(file: Path) -> str:
            return file.relative_to(root).as_posix()

        files = sorted({*folder.iterdir(), *BOARD_FOLDER.iterdir()})
        self._path, self._scripts = path, list(map(name_of, _scripts_of(folder / "main.js")))
        self._files = {
            name_of(file): file.read_text(encoding="utf-8")
            for file in files
            if file.suffix in _TYPES
        }
        self._files["themes.css"] = "".join(_theme_css(*each) for each in THEMES.items())
        self._page = Template((folder / "index.html").read_text(encoding="utf-8"))
        everything = "".join([self._page.template, *self._files.values()])
        self.version = hashlib.sha256(everything.encode()).hexdigest()[:12]
        """Changes with any file, so that a page which an older release served can reload."""
        # Older versions of Safari do not count a WebSocket as 'self'.
        socket = str(URL(public_url).origin()).replace("http", "ws", 1)
        self.headers = {
            "Content-Security-Policy": _POLICY.format(socket=socket),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
            "Cache-Control": "no-cache",
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/{self._path}", _add_slash),
            web.get(f"/{self._path}/static/{{name:.+}}", self._serve_file),
            web.get(f"/{self._path}/{{key:[^/]*}}", self._serve_page),
        ]

    async def _serve_page(self, request: web.Request) -> web.Response:
        _ = translator_accepted_by(request.headers.get("Accept-Language", ""))
        page = self._page.substitute(
            language=_.language,
            version=self.version,
            preloads="".join(
                f'<link rel="modulepreload" href="static/{n}">' for n in self._scripts
            ),
            connecting=escape(_.label("Connecting…")),
            back=escape(_.label("Back")),
            no_script=escape(_.label("This page needs JavaScript.")),
        )
        return self._response(page, "text/html")

    async def _serve_file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        if any(tag.value == self.version for tag in request.if_none_match or ()):
            raise web.HTTPNotModified(headers=self.headers)
        response = self._response(self._files[name], _TYPES[Path(name).suffix])
        response.etag = self.version
        return response

    def _response(self, text: str, kind: str) -> web.Response:
        response = web.Response(text=text, content_type=kind, headers=self.headers)
        response.enable_compression()
        return response


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"{request.url.name}/")


def _scripts_of(main: Path) -> list[Path]:
    """Return a script and all that it needs, so that a browser can ask for them at once."""
    scripts = [main]
    for script in scripts:
        for name in _IMPORT.findall(script.read_text(encoding="utf-8")):
            if (imported := Path(os.path.normpath(script.parent / name))) not in scripts:
                scripts.append(imported)
    return scripts


def _theme_css(name: str, theme: Theme) -> str:
    """Write a theme's colours as CSS variables, so that the page matches the chat's pictures."""
    colours = {part: colour for part, colour in theme._asdict().items() if isinstance(colour, str)}
    colours |= {f"point-{number}": colour for number, colour in enumerate(theme.points)}
    for seat, checker in enumerate(theme.checkers):
        colours |= {f"{part}-{seat}": colour for part, colour in checker._asdict().items()}
    variables = "".join(f"--{part.replace('_', '-')}:{colour};" for part, colour in colours.items())
    return f'[data-theme="{name}"]{{{variables}}}\n'
