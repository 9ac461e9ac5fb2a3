"""The live channel: a WebSocket that trades requests for frames while something is held or playing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from scenes.kit.requests import answer
from ui.assets import live_path

MOST_CHARACTERS = 16_384
UNSUPPORTED, TOO_BIG = 1003, 1009

_worker = ThreadPoolExecutor(1, thread_name_prefix="frames")


async def frames(socket: WebSocket) -> None:
    """Each socket has one job at a time in the worker's queue, so visitors take turns and a flood only slows itself."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text is None or len(text) > MOST_CHARACTERS:
                await socket.close(UNSUPPORTED if text is None else TOO_BIG)
                return
            reply = await asyncio.wrap_future(_worker.submit(answer, text))
            await socket.send_text(reply.decode())


def route() -> WebSocketRoute:
    return WebSocketRoute(live_path("frames"), frames)
