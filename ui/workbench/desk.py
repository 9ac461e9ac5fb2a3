"""What is on the visitor's desk in this run: the file, the choices and the result, each worked out at most once."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

import streamlit as st

from analysis import api
from analysis.training import Progress
from scenes.data import SCENE, result, source
from scenes.data.result import Cost, Result
from scenes.data.settings import Choices, Settings
from scenes.data.source import Source
from scenes.kit import uploads
from scenes.kit.uploads import MINE, NoRoom
from ui import stage, state
from ui.uploads import kept, token, visit

CHOICES = frozenset(each.name for each in fields(Choices))
READING = ("encoding", "separator", "decimal", "header", "sheet")
LARGE = 2**24
"""Reading, or choosing rows, is a large job if it takes more bytes than this."""


@dataclass(frozen=True, eq=False, repr=False)
class File:
    name: str
    content: bytes | str


@dataclass(repr=False)
class Desk:
    """live      What the stage and the link may know: for an upload, none of the choices.
    settings  The same with the visitor's choices.
    fault     Why there is no source, or no result.
    """

    live: Settings
    settings: Settings
    ignored: dict[str, str]
    source: Source | None = None
    spec: api.Spec | None = None
    result: Result | None = None
    fault: api.Finding | None = None

    @property
    def mine(self) -> bool:
        return self.live.data == MINE


def change(**changes: Any) -> None:
    """An upload's choices hold its names, so they go to its visit. All else goes into the link."""
    if state.current(SCENE).data == MINE:
        private = {name: changes.pop(name) for name in CHOICES & changes.keys()}
        visit().keep("choices", (kept("choices") or {}) | private)
    state.change(SCENE, changes)


def open_set(name: str) -> None:
    state.write(SCENE, SCENE.start(data=name, view=state.current(SCENE).view))


def open_file(file: File) -> None:
    """The choices of model carry over, wherever the new file has the same columns.

    The last good file is kept until the new one has given a result.
    """
    mine, choices = visit(), kept("choices") or {}
    try:
        mine.keep("new", file, len(file.content) * (1 if isinstance(file.content, bytes) else 4))
    except NoRoom as fault:
        st.session_state["refused"] = str(fault)
        return
    if isinstance(kept("source"), Source) and not kept("last file"):
        mine.move("file", "last file")
        mine.keep("last choices", choices)
    mine.move("new", "file")
    mine.keep("choices", {name: value for name, value in choices.items() if name not in READING})
    _forget_reading()
    if state.current(SCENE).data != MINE:
        open_set(MINE)


def reopen_last() -> None:
    visit().move("last file", "file")
    visit().move("last choices", "choices")
    _forget_reading()


def forget() -> None:
    visit().clear()
    state.write(SCENE, SCENE.start())


def _forget_reading() -> None:
    visit().drop("result", "result key", "source", "source key", "pair")


def set_out(progress: Progress) -> Desk:
    stage.take_edits(SCENE)
    live, ignored = state.read(SCENE)
    if live.data == MINE:
        blank = SCENE.start()
        live = replace(live, upload=token(), **{name: getattr(blank, name) for name in CHOICES})
        desk = Desk(live, replace(live, **(kept("choices") or {})), ignored)
    else:
        desk = Desk(replace(live, upload=""), live, ignored)
    try:
        _work(desk, progress)
    except api.Unusable as fault:
        desk.fault = result.refusal(fault)
    return desk


def _work(desk: Desk, progress: Progress) -> None:
    s, options = desk.settings, source.read_options(desk.settings)
    if not desk.mine:
        table = desk.source = source.bundled_source(s.data, options)
        desk.ignored |= dict.fromkeys(source.strangers(table, s), "names something that is not in this data")
    elif file := kept("file"):
        table = desk.source = _once("source", options, lambda: _read(file, options, progress), "result", "result key")
    else:
        return
    spec = desk.spec = source.spec_of(table, s)
    if shared := None if desk.mine else result.light_fit(table, spec, s.profile):
        shared.work_out(s.view)
        desk.result = shared
        return
    key = s.data, options, spec, s.profile
    desk.result = made = _once("result", key, lambda: _fit(table, spec, s.profile, progress))
    desk.live = replace(desk.live, upload=token())
    if desk.mine:
        visit().drop("last file", "last choices")
    if made.lacks(s.view):
        with uploads.job(made.cost.working, made.cost.large, progress):
            made.work_out(s.view, progress)


def _once(name: str, key: object, make: Callable[[], tuple[Any, int]], *dependents: str) -> Any:
    """What the visit keeps under this name, made anew if its key has changed. A refusal is remembered too."""
    mine = visit()
    if mine.get(f"{name} key") != key:
        mine.drop(name, f"{name} key", *dependents)
        try:
            mine.keep(name, *make())
        except NoRoom:
            raise
        except api.Unusable as fault:
            mine.keep(name, result.refusal(fault))
        mine.keep(f"{name} key", key)
    if isinstance(thing := mine.get(name), api.Finding):
        raise api.Unusable(thing.message, thing.option)
    return thing


def _read(file: File, options: api.ReadOptions, progress: Progress) -> tuple[Source, int]:
    size = source.reading_memory(file.content)
    with uploads.job(size, size > LARGE, progress):
        progress(0.0, "Reading the file")
        read = Source(file.name, source.read(file.content, options))
    return read, read.size


def _fit(table: Source, spec: api.Spec, profile: bool, progress: Progress) -> tuple[Result, int]:
    with uploads.job(table.size, table.size > LARGE, progress):
        cost = Cost.of(table.table, spec, profile)
    with uploads.job(cost.kept + cost.working, cost.large, progress):
        return result.fit(table, spec, profile, cost, progress), cost.kept
