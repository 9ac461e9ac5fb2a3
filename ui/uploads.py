"""The server's part in uploads: they stay off the disk, count from their first byte, and go when their visit ends."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from scenes.kit import uploads

DROPPED = 202
LINGER = 0.75
"""An upload outlives its connection by this share of the time for which Streamlit can resume a session."""


def token() -> str:
    """This visit's token, or an empty one if the server keeps nothing for it."""
    found = uploads.find(st.session_state.get("token", ""))
    return found.token if found else ""


def kept(name: str) -> Any:
    found = uploads.find(token())
    return found.get(name) if found else None


def visit() -> uploads.Visit:
    if found := uploads.find(token()):
        return found
    context = get_script_run_ctx()
    found = uploads.begin(context.session_id if context else "")
    st.session_state["token"] = found.token
    return found


def take(file: UploadedFile) -> bytes:
    """The file's bytes, which Streamlit then no longer has."""
    content = file.getvalue()
    if context := get_script_run_ctx():
        manager: Any = context.uploaded_file_mgr
        manager.remove_file(context.session_id, file.file_id)
    file.close()
    return content


class InMemory:
    """Sets room aside for a file while it arrives. With no room, its bytes are dropped as they come.

    That is still answered as a success, because the uploader can show no reason for a failure. The page then finds
    that the file is not there, and says why.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        MultiPartParser.spool_max_size = 0  # no size at which a file moves to the disk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if "/media/" in scope.get("path", ""):
            # Compressing a large download would take far longer than writing it, and outside any job's turn.
            scope = {**scope, "headers": [pair for pair in scope["headers"] if pair[0] != b"accept-encoding"]}
        with ExitStack() as held:
            if scope.get("method") == "PUT" and "/_stcore/upload_file/" in scope["path"]:
                request, most = Request(scope, receive), st.get_option("server.maxUploadSize") * 2**20
                length = request.headers.get("content-length", "")
                try:
                    # It is in memory twice, while it is copied out of the form.
                    held.enter_context(uploads.room(2 * min(int(length) if length.isdecimal() else most, most)))
                except uploads.NoRoom:
                    app = Response(status_code=DROPPED)
                    with suppress(ClientDisconnect):
                        async for _ in request.stream():
                            pass
            await app(scope, receive, send)


@asynccontextmanager
async def tidying(_app: object) -> AsyncIterator[None]:
    uploads.held_elsewhere[:] = [_untaken]
    task = asyncio.create_task(_sweep())
    yield
    task.cancel()


def _files() -> Any:
    return runtime.get_instance().uploaded_file_mgr


def _untaken() -> int:
    return sum(stat.byte_length for stats in _files().get_stats().values() for stat in stats)


async def _sweep() -> None:
    """Streamlit forgets a closed session only when it happens to look at it, and frees it only by chance after that."""
    linger, seen = LINGER * st.get_option("server.disconnectedSessionTTL"), dict[str, float]()
    while True:
        await asyncio.sleep(max(linger / 10, 0.1))
        now, server = time.monotonic(), runtime.get_instance()
        owners = {each.owner for each in uploads.visits()} | set(_files().file_storage)
        seen = {owner: now if server.is_active_session(owner) else seen.get(owner, now) for owner in owners}
        if gone := {owner for owner, last in seen.items() if now - last > linger}:
            _forget(gone)


def _forget(owners: set[str]) -> None:
    server = runtime.get_instance()
    for owner in owners:
        server.close_session(owner)
        _files().remove_session_files(owner)
        server.media_file_mgr.clear_session_refs(owner)
    for each in uploads.visits():
        if each.owner in owners:
            uploads.end(each)
    gc.collect()  # a closed session is a cycle of references, and its widgets hold the file's names
    pa.default_memory_pool().release_unused()
