"""Refuses WebSockets that another site opens.

Streamlit's own check does not cover added routes, and asks the internet for the server's address before it refuses
a stranger. This one stands in front of both sockets and asks nobody.
"""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

POLICY_VIOLATION = 1008


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = scope["type"] == "websocket" and not _welcome(Headers(scope=scope))
        await (WebSocketClose(POLICY_VIOLATION) if refused else self.app)(scope, receive, send)


def _welcome(headers: Headers) -> bool:
    host, origin = headers.get("host"), headers.get("origin")
    # Browsers always send an origin. A program that sends none carries no visitor's cookies to abuse.
    ours = origin is None or urlsplit(origin).netloc == host or origin in st.get_option("server.corsAllowedOrigins")
    return ours and is_host_allowed(host)
