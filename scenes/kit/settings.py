"""The kinds of setting. One declaration makes a setting's widget, its place in the link and its validation.

Every value that comes from outside, by link or by live request, is text that `parse` accepts or refuses.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

END = 10**6
"""The playback step that means the last one, however long the run is."""

_ONE_DECADE = (1, 1.1, 1.2, 1.3, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.7, 3, 3.3, 3.6, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 9)


class SettingError(ValueError):
    """A value that the scene does not take. The message never repeats the value, so it is safe to show."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    default: Any
    help: str | None = None
    note: str | None = None
    """A line under the widget, such as why some options are missing."""
    private: bool = False
    """Kept out of the link, and so out of browser history and server logs."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def text(self, value: Any) -> str:
        return str(value)

    def nearest(self, value: Any) -> Any:
        """The allowed value closest to one that a drag asks for."""
        return value


def _number(text: str, low: float, high: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise SettingError(f"must be a number from {low:g} to {high:g}")
    return value


@dataclass(frozen=True)
class Slider(Setting):
    """A number on an even scale. It is an `int` when the step is one."""

    label: str
    low: float
    high: float
    step: float
    unit: str = ""

    @property
    def decimals(self) -> int:
        return len(f"{self.step:.12f}".rstrip("0").partition(".")[2])

    def parse(self, text: str) -> float:
        return self.nearest(_number(text, self.low, self.high))

    def text(self, value: float) -> str:
        return f"{value:.12g}"

    def nearest(self, value: float) -> float:
        stepped = self.low + round((min(max(value, self.low), self.high) - self.low) / self.step) * self.step
        stepped = min(stepped, self.high)
        return round(stepped) if isinstance(self.step, int) else round(float(stepped), self.decimals) + 0.0


@cache
def _round_numbers(low: float, high: float) -> tuple[float, ...]:
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    numbers = (float(f"{digits}e{power}") for power in powers for digits in _ONE_DECADE)
    return tuple(number for number in numbers if low <= number <= high)


@dataclass(frozen=True)
class LogSlider(Setting):
    """Round numbers over several powers of ten. `zero` labels an extra stop at 0, such as "none"."""

    label: str
    low: float
    high: float
    zero: str | None = None
    whole: bool = False

    @property
    def stops(self) -> tuple[float, ...]:
        numbers = _round_numbers(self.low, self.high)
        if self.whole:
            numbers = tuple(int(number) for number in numbers if number.is_integer())
        return (0.0, *numbers) if self.zero else numbers

    def parse(self, text: str) -> float:
        return self.nearest(_number(text, 0 if self.zero else self.low, self.high))

    def text(self, value: float) -> str:
        return f"{value:g}"

    def nearest(self, value: float) -> float:
        stops = self.stops
        after = bisect_left(stops, value)
        return min(stops[max(after - 1, 0) : after + 1], key=lambda stop: abs(stop - value))


@dataclass(frozen=True)
class Choice(Setting):
    """One of several options. The link holds the id, so a label can be reworded freely."""

    label: str
    options: Mapping[str, str]
    buttons: bool = False

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise SettingError("is not one of the options here")
        return text


@dataclass(frozen=True)
class Several(Setting):
    """Any number of the options, as a tuple of ids in the options' order."""

    label: str
    options: Mapping[str, str]

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = set(text.split(".")) - {"none"}
        if not chosen <= self.options.keys():
            raise SettingError("names something that is not one of the options")
        return tuple(option for option in self.options if option in chosen)

    def text(self, value: tuple[str, ...]) -> str:
        return ".".join(value) or "none"


@dataclass(frozen=True)
class Toggle(Setting):
    label: str

    def parse(self, text: str) -> bool:
        if text not in ("on", "off"):
            raise SettingError("must be on or off")
        return text == "on"

    def text(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Step(Setting):
    """Where the play bar stands. A scene that plays names this setting `step`."""

    def parse(self, text: str) -> int:
        return END if text == "end" else round(_number(text, 0, END))

    def text(self, value: int) -> str:
        return "end" if value == END else str(value)


Table = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Rows(Setting):
    """A small table of numbers, such as drawn points."""

    label: str
    columns: tuple[Slider, ...]
    most: int

    def parse(self, text: str) -> Table:
        rows = [] if text == "none" else [row.split("_") for row in text.split("~")]
        if len(rows) > self.most or any(len(row) != len(self.columns) for row in rows):
            raise SettingError(f"must hold at most {self.most} rows of {len(self.columns)} numbers")
        return tuple(tuple(map(Slider.parse, self.columns, row)) for row in rows)

    def text(self, value: Table) -> str:
        return "~".join("_".join(map(Slider.text, self.columns, row)) for row in value) or "none"

    def nearest(self, value: Table) -> Table:
        return tuple(tuple(map(Slider.nearest, self.columns, row)) for row in value[: self.most])


def setting(declared: Setting | Callable[[Any], Setting]) -> Any:
    """Declare a field of a scene's settings: a kind, or a function from the fields above it to a kind."""
    return field(metadata={"declared": declared})
