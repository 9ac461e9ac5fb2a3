"""The live channel: a WebSocket that trades requests for frames while something is held or playing."""

from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ui import workers
from ui.assets import live_path

MOST_CHARACTERS = 16_384
UNSUPPORTED, TOO_BIG = 1003, 1009


async def frames(socket: WebSocket) -> None:
    """Each socket has one job at a time in a worker's queue, so visitors take turns and a flood only slows itself."""
    await socket.accept()
    worker = None
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text is None or len(text) > MOST_CHARACTERS:
                await socket.close(UNSUPPORTED if text is None else TOO_BIG)
                return
            worker = workers.choose(text, worker)
            await socket.send_text((await worker.answer(text)).decode())


def route() -> WebSocketRoute:
    return WebSocketRoute(live_path("frames"), frames)
