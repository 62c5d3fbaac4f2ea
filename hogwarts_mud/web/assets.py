"""The scripts, styles and pictures, held in memory and compressed once."""

import gzip
import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aiohttp import web

from hogwarts_mud.engine.game import AnyGame

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOR_A_YEAR = "public, max-age=31536000, immutable"
SHARED = "web/static"


def folder_of(game: AnyGame) -> str:
    return f"games/{game.key}/web"


@cache
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content)


class Assets:
    """Their addresses follow the package's folders, so that an import is the same in both."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        folders = {SHARED: Path(__file__).with_name("static")}
        folders |= {folder_of(game): game.web_folder for game in games if game.web_folder}
        self._files = {
            f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
            for name, folder in folders.items()
            for path in sorted(folder.rglob("*"))
            if path.suffix in _TYPES
        }
        self.version = hashlib.sha256(repr(self._files).encode()).hexdigest()[:12]

    def url(self, name: str) -> str:
        return f"/static/{self.version}/{name}"

    def urls(self, folder: str, suffix: str) -> list[str]:
        names = (name for name in self._files if name.startswith(f"{folder}/"))
        return [self.url(name) for name in names if name.endswith(suffix)]

    async def serve(self, request: web.Request) -> web.Response:
        """A page that has been open since before an upgrade may ask for a board, and gets ours."""
        name, version = request.match_info["name"], request.match_info["version"]
        if name not in self._files or not re.fullmatch("[0-9a-f]{12}", version):
            raise web.HTTPNotFound
        content = self._files[name]
        headers = {"Cache-Control": _FOR_A_YEAR if version == self.version else "no-store"}
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = _compressed(content), "gzip"
        kind = _TYPES[Path(name).suffix]
        return web.Response(body=content, headers=headers, content_type=kind, charset="utf-8")
