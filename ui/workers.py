"""Where live frames are computed: in worker processes, so that neither the event loop nor a rerun waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits

from scenes.kit import requests
from scenes.kit.frame import to_json

MOST_BY_DEFAULT = 2
LOYALTY = 2
"""A visitor stays with the worker whose caches they have warmed, until its queue is this much longer than another."""


class Worker:
    def __init__(self, start: Callable[[], Executor]) -> None:
        self._start, self.executor, self.queue = start, start(), 0

    async def answer(self, message: str) -> bytes:
        executor = self.executor
        self.queue += 1
        try:
            return await asyncio.wrap_future(executor.submit(requests.answer, message))
        except BrokenExecutor:
            if executor is self.executor:
                self.executor = self._start()
            return to_json({"error": "A worker stopped, and has been replaced."})
        finally:
            self.queue -= 1


_processes: list[Worker] = []
# Uploads live in this process and nowhere else, so their frames are drawn here, apart from everyone else's.
_private = Worker(lambda: ThreadPoolExecutor(2, thread_name_prefix="private-frames"))


def choose(message: str, last: Worker | None) -> Worker:
    if requests.names_an_upload(message):
        return _private
    return min(_processes, key=lambda worker: worker.queue - LOYALTY * (worker is last))


@asynccontextmanager
async def running(_app: object) -> AsyncIterator[None]:
    # Visitors share the cores, so no one fit may take them all.
    threadpool_limits(1)
    count = int(os.environ.get("LOGITLAB_WORKERS") or min(os.cpu_count() or 1, MOST_BY_DEFAULT))
    _processes[:] = [Worker(_process) for _ in range(max(count, 1))]
    yield
    for worker in _processes:
        worker.executor.shutdown(cancel_futures=True)


def _process() -> Executor:
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_settle_in)
    pool.submit(requests.warm_up)
    return pool


def _settle_in() -> None:
    threadpool_limits(1)
    # Ctrl-C is for the server, which then ends its workers in good order. If it is killed, they follow.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(7)  # a click comes before a drag's next frame


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
