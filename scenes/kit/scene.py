"""A scene: typed settings, a pure function that draws them, and the ways in which they change."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, NamedTuple

from scenes.kit.form import Changes, Form, S
from scenes.kit.frame import Frame
from scenes.kit.settings import SettingError


class Drag(NamedTuple):
    """Where a handle or the pointer is now, and where the drag began, in the plot's units."""

    x: float
    y: float
    from_x: float
    from_y: float

    @property
    def steps(self) -> int:
        """The whole units moved across. An arrow key moves only a fraction of one, which counts as one."""
        move = self.x - self.from_x
        return int(math.copysign(1, move)) if 0.1 < abs(move) < 1 else round(move)


@dataclass(frozen=True, eq=False)
class Experiment(Generic[S]):
    """A question to predict, the settings that show it, the answer, and a check that the answer is true."""

    id: str
    question: str
    settings: Changes
    answer: Callable[[S], str]
    check: Callable[[S], bool]


@dataclass(frozen=True, eq=False)
class Scene(Form[S]):
    draw: Callable[[S], Frame]
    gestures: Mapping[str, Callable[[S, Drag], Changes]] = field(default_factory=dict)
    experiments: tuple[Experiment[S], ...] = ()
    presets: Mapping[str, Changes] = field(default_factory=dict)
    """Classroom examples by name."""

    def answer(self, experiment: Experiment[S]) -> str:
        return _answer(self, experiment)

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


@cache
def _answer(scene: Scene[S], experiment: Experiment[S]) -> str:
    return experiment.answer(scene.start(**experiment.settings))
