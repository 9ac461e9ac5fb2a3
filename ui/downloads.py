"""Keeps a written download from being lost to a rerun, which Streamlit allows in two ways."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit import runtime
from streamlit.runtime import forward_msg_queue

WAIT_SECONDS = 5
"""A written download waits for its browser at least this long, and at most twice as long."""


@asynccontextmanager
async def protected() -> AsyncIterator[None]:
    # A rerun empties the visitor's outgoing queue. If the address of a file was in it, the button spins for minutes.
    queue: Any = forward_msg_queue
    queue._LIFECYCLE_MSG_TYPES |= {"backend_operation_response", "file_urls_response"}
    # A file is dropped after two reruns by anyone, which in a class comes before it is fetched.
    media: Any = runtime.get_instance().media_file_mgr
    prune, media.remove_orphaned_files = media.remove_orphaned_files, lambda: None

    async def prune_by_the_clock() -> None:
        while True:
            await asyncio.sleep(WAIT_SECONDS)
            prune()

    task = asyncio.create_task(prune_by_the_clock())
    yield
    task.cancel()
