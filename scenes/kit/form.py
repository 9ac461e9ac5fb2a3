"""A dataclass of declared settings, read from a link, written to one, and changed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

from scenes.kit.settings import Setting, SettingError

S = TypeVar("S")
Changes = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Form(Generic[S]):
    name: str
    settings: type[S]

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


def _carry(text: str, kind: Setting) -> Any:
    try:
        return kind.parse(text)
    except SettingError:
        return kind.default
