"""A scene: typed settings, a pure function that draws them, and the ways in which they change."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

from scenes.kit.frame import Frame
from scenes.kit.settings import Setting, SettingError

S = TypeVar("S")
Changes = Mapping[str, Any]


class Drag(NamedTuple):
    """Where a handle or the pointer is now, and where the drag began, in the plot's units."""

    x: float
    y: float
    from_x: float
    from_y: float


@dataclass(frozen=True, eq=False)
class Experiment(Generic[S]):
    """A question to predict, the settings that show it, the answer, and a check that the answer is true."""

    id: str
    question: str
    settings: Changes
    answer: Callable[[S], str]
    check: Callable[[S], bool]


@dataclass(frozen=True, eq=False)
class Scene(Generic[S]):
    name: str
    settings: type[S]
    draw: Callable[[S], Frame]
    gestures: Mapping[str, Callable[[S, Drag], Changes]] = field(default_factory=dict)
    experiments: tuple[Experiment[S], ...] = ()
    presets: Mapping[str, Changes] = field(default_factory=dict)
    """Classroom examples by name."""

    @cached_property
    def _declared(self) -> dict[str, Any]:
        return {each.name: each.metadata["declared"] for each in fields(self.settings)}  # type: ignore[arg-type]

    def kind(self, name: str, settings: object) -> Setting:
        """What the setting `name` takes, given the settings above it."""
        declared = self._declared[name]
        return declared if isinstance(declared, Setting) else declared(settings)

    def kinds(self, settings: S) -> dict[str, Setting]:
        return {name: self.kind(name, settings) for name in self._declared}

    def read(self, link: Mapping[str, str]) -> tuple[S, dict[str, str]]:
        """The settings that a link holds, and what is wrong with each entry that was ignored."""
        faults = {name: "is not a setting of this page" for name in link if name not in self._declared}
        so_far = SimpleNamespace()
        for name in self._declared:
            kind = self.kind(name, so_far)
            try:
                setattr(so_far, name, kind.parse(link[name]) if name in link else kind.default)
            except SettingError as fault:
                faults[name] = str(fault)
                setattr(so_far, name, kind.default)
        return self.settings(**vars(so_far)), faults

    def link(self, settings: S, *, private: bool = False) -> dict[str, str]:
        """Every setting that differs from its default, as text."""
        return {
            name: kind.text(value)
            for name, kind in self.kinds(settings).items()
            if (value := getattr(settings, name)) != kind.default and (private or not kind.private)
        }

    def change(self, settings: S, changes: Changes) -> S:
        """Apply changes, given as values or as link text. A bad one raises `SettingError`.

        A setting that depends on a changed one keeps its value if it can, and returns to its default if the value
        is no longer allowed or the default itself has moved.
        """
        if not changes.keys() <= self._declared.keys():
            raise SettingError("There is no such setting.")
        so_far = SimpleNamespace()
        for name, declared in self._declared.items():
            kind, value = self.kind(name, so_far), getattr(settings, name)
            if name in changes:
                new = changes[name]
                try:
                    value = kind.parse(new if isinstance(new, str) else kind.text(new))
                except SettingError as fault:
                    raise SettingError(f"{name} {fault}.") from None
            elif kind is not declared and kind != (before := self.kind(name, settings)):
                value = _carry(before.text(value), kind) if kind.default == before.default else kind.default
            setattr(so_far, name, value)
        return self.settings(**vars(so_far))

    def start(self, **changes: Any) -> S:
        """The default settings, with any changes."""
        return self.change(self.read({})[0], changes)

    def edit(self, settings: S, edit: object) -> S:
        """Apply one edit from the stage: `{"set": {name: text}}` or `{"gesture": name, "drag": [four numbers]}`."""
        match edit:
            case {"set": dict(changes)} if all(isinstance(text, str) for text in changes.values()):
                return self.change(settings, changes)
            case {"gesture": str(name), "drag": [_, _, _, _] as drag} if name in self.gestures and are_numbers(drag):
                wanted = self.gestures[name](settings, Drag(*drag))
                allowed = {key: self.kind(key, settings).nearest(value) for key, value in wanted.items()}
                return self.change(settings, allowed)
        raise SettingError("The edit is not one that this scene takes.")


def are_numbers(values: Any) -> bool:
    return all(isinstance(value, int | float) and abs(value) < 1e15 and math.isfinite(value) for value in values)


def _carry(text: str, kind: Setting) -> Any:
    try:
        return kind.parse(text)
    except SettingError:
        return kind.default
