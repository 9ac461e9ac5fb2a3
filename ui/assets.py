"""The stage's scripts and plotly.js: compressed once, and served under a name that changes when they do."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

STATIC = Path(__file__).parent / "static"


def live_path(rest: str) -> str:
    """Streamlit does not put its base path in front of added routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/live/{rest}".lstrip("/")


@cache
def _scripts() -> dict[str, bytes]:
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    return {path.name: path.read_bytes() for path in (plotly, *sorted(STATIC.glob("*.js")))}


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
