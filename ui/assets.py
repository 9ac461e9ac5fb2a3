"""The browser's scripts and styles. The stage's and plotly.js are served under a name that changes when they do."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STATIC = Path(__file__).parent / "static"
PLOTLY = "plotly.min.js"


def _under_base(path: str) -> str:
    """Streamlit does not put its base path in front of added routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/{path}".lstrip("/")


def live_path(rest: str) -> str:
    return _under_base(f"live/{rest}")


@cache
def _scripts() -> dict[str, bytes]:
    plotly = files("plotly") / "package_data" / PLOTLY
    ours = {path.name: path.read_bytes() for path in sorted(STATIC.glob("*.js"))}
    # This hint lets Chromium compile plotly.js on another thread as it arrives, not piece by piece on the page's own.
    return {PLOTLY: b"//# allFunctionsCalledOnLoad\n" + plotly.read_bytes(), **ours}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_scripts().values())).hexdigest()[:12]


@cache
def style(*names: str) -> str:
    return "<style>" + "".join((STATIC / f"{name}.css").read_text("utf-8") for name in names) + "</style>"


def folder() -> str:
    return live_path(f"{_version()}/")


class Compressed:
    """Serves our scripts and Streamlit's from memory, each compressed once.

    Streamlit would read its 4 MB from disk for each visitor, and send them as they are.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        theirs = (Path(st.__file__).parent / "static" / "static" / "js").glob("*.js")
        self.readers: dict[str, Callable[[], bytes]] = {
            **{_under_base(f"static/js/{path.name}"): path.read_bytes for path in theirs},
            **{folder() + name: partial(bytes, script) for name, script in _scripts().items()},
        }
        self.packed: dict[str, asyncio.Task[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not (read := self.readers.get(path := scope["path"])):
            await self.app(scope, receive, send)
            return
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            if path not in self.packed:
                self.packed[path] = asyncio.create_task(asyncio.to_thread(lambda: gzip.compress(read(), 6)))
            script, headers["Content-Encoding"] = await asyncio.shield(self.packed[path]), "gzip"
        else:
            script = read()
        await Response(script, headers=headers, media_type="text/javascript")(scope, receive, send)


class Preload:
    """Tells the browser of these scripts along with the page, so that they load while Streamlit starts."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.links = ", ".join(
            f"<{folder()}{name}>; rel={'preload; as=script' if name == PLOTLY else 'modulepreload'}"
            for name in _scripts()
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", self.links)
            await send(message)

        await self.app(scope, receive, send_with_links if scope["type"] == "http" else send)
