"""What one visit keeps in this process's memory: its file, table and fit. An unguessable token finds it.

All visits share one allowance of memory, and take turns at large jobs.
"""

import os
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from analysis.findings import Unusable
from analysis.training import Progress, silently
from scenes.kit.settings import Setting, SettingError

MINE = "mine"
"""The `data` setting that stands for an upload. It is all that a link says of one."""
DEFAULT_MEGABYTES = 2048
FULL = (
    "The server has no room for this just now: the memory that it allows for uploads is taken. "
    "Try again in a few minutes, or use fewer rows or columns."
)


class NoRoom(Unusable):
    """Unlike other refusals, it may pass, so it is never remembered."""


@dataclass(frozen=True, kw_only=True)
class Token(Setting):
    default: str = ""
    private: bool = True

    def parse(self, text: str) -> str:
        if len(text) > 64:
            raise SettingError("is too long")
        return text


@dataclass(eq=False, repr=False)
class Visit:
    """Things by name, each with the bytes that it counts for."""

    owner: str
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    _things: dict[str, tuple[Any, int]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(size for _, size in list(self._things.values()))

    def get(self, name: str) -> Any:
        return self._things.get(name, (None, 0))[0]

    def keep(self, name: str, thing: object, size: int = 0) -> None:
        """Raises `NoRoom`, and then still has what it had."""
        with room(size - self._things.get(name, (None, 0))[1]):
            self._things[name] = thing, size

    def move(self, name: str, to: str) -> None:
        if name in self._things:
            self._things[to] = self._things.pop(name)

    def drop(self, *names: str) -> None:
        for name in names:
            if self._things.pop(name, None) and name == "pair":
                _empty_caches()

    def clear(self) -> None:
        self.drop(*self._things)


_visits: dict[str, Visit] = {}
_reserved: list[int] = []
_counting, _large_job = threading.Lock(), threading.Lock()
held_elsewhere: list[Callable[[], int]] = []
"""Counts of the bytes of uploads that the web server has, and no visit has taken yet."""


def begin(owner: str) -> Visit:
    visit = Visit(owner)
    _visits[visit.token] = visit
    return visit


def find(token: str) -> Visit | None:
    return _visits.get(token)


def visits() -> list[Visit]:
    return list(_visits.values())


def end(visit: Visit) -> None:
    _visits.pop(visit.token, None)
    visit.clear()


def allowance() -> int:
    return int(os.environ.get("LOGITLAB_UPLOAD_MEMORY_MB") or DEFAULT_MEGABYTES) * 2**20


def used() -> int:
    return sum(visit.size for visit in visits()) + sum(_reserved) + sum(count() for count in held_elsewhere)


@contextmanager
def room(size: int) -> Iterator[None]:
    """Set this many bytes aside, before they are spent. Raises `NoRoom`."""
    size = max(size, 0)
    with _counting:
        if size > allowance():
            raise NoRoom(
                f"This needs about {size >> 20:,} MB of memory, and the server allows {allowance() >> 20:,} MB for "
                "all uploads. Use fewer rows or columns, or run `logitlab fit` on your own computer."
            )
        if size and used() + size > allowance():
            raise NoRoom(FULL)
        _reserved.append(size)
    try:
        yield
    finally:
        with _counting:
            _reserved.remove(size)


@contextmanager
def job(size: int, large: bool, progress: Progress = silently) -> Iterator[None]:
    """Room for work that needs this many bytes. Only one large job runs at a time, and small ones never wait."""
    while large and not _large_job.acquire(timeout=0.3):
        progress(0.0, "Waiting for another large job to finish")
    try:
        with room(size):
            yield
    finally:
        if large:
            _large_job.release()


@contextmanager
def discreetly() -> Iterator[None]:
    """An unforeseen error is logged with its kind and its place, but not its message, which may quote a file."""
    try:
        yield
    except Exception as error:
        raise RuntimeError(f"{type(error).__name__} on private data").with_traceback(error.__traceback__) from None


def _empty_caches() -> None:
    """The Playground's bounded caches key on the rows that they were given, and would keep an upload's alive."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("scenes.kit.", "scenes.playground.")):
            for cached in list(vars(module).values()):
                if hasattr(cached, "cache_clear") and cached.cache_parameters()["maxsize"]:
                    cached.cache_clear()
