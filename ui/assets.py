"""The stage's scripts and plotly.js: compressed once, and served under a name that changes when they do."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STATIC = Path(__file__).parent / "static"
PLOTLY = "plotly.min.js"


def live_path(rest: str) -> str:
    """Streamlit does not put its base path in front of added routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/live/{rest}".lstrip("/")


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


def route() -> Route:
    compressed = {name: gzip.compress(script, 6) for name, script in _scripts().items()}

    async def serve(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in compressed:
            return Response(status_code=404)
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(_scripts()[name], headers=headers, media_type="text/javascript")
        return Response(compressed[name], headers=headers | {"Content-Encoding": "gzip"}, media_type="text/javascript")

    return Route(folder() + "{name}", serve)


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
