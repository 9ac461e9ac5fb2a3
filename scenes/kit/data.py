"""The data that scenes share: its settings, and the rows that those settings stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from analysis import bundled
from core import simulate
from core.arrays import Array
from scenes.kit import uploads
from scenes.kit.axis import Axis
from scenes.kit.settings import Choice, LogSlider, Rows, Slider, Table, setting

MOST_ROWS = 1000
"""Larger real sets are sampled, so that every solver can follow a drag."""
WIDE, TALL = 5.6, 4.2


@dataclass(frozen=True, eq=False)
class Data:
    """Rows of one or two features, training rows first. It is cached, and other caches key on its identity."""

    X: Array
    y: Array
    train: int
    axes: tuple[Axis, ...]
    classes: tuple[str, ...]
    truth: Callable[[Array], Array] | None = None
    real: bool = False
    """Its features have units of their own, so they are not drawn to one scale."""

    @property
    def training(self) -> tuple[Array, Array]:
        return self.X[: self.train], self.y[: self.train]

    @property
    def test(self) -> tuple[Array, Array]:
        return self.X[self.train :], self.y[self.train :]

    @property
    def names(self) -> tuple[str, ...]:
        """The features' names without their units."""
        return tuple(axis.title.partition(" (")[0] for axis in self.axes)

    @property
    def fittable(self) -> bool:
        return bool(self.train) and bool(np.ptp(self.y[: self.train]))


@dataclass(frozen=True, eq=False, repr=False)
class Pair:
    """Two columns from the page "Your data", for each choice of `rows`. `credit` holds none of the file's text."""

    data: dict[str, Data]
    credit: str


@dataclass(frozen=True)
class Recipe:
    title: str
    make: Callable[..., simulate.Sample]
    features: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("class 0", "class 1")
    size: int = 200
    seed: int = 1
    balance: float = 0.5
    """The share of class 1 that the recipe gives when left alone."""
    train: float = 3 / 4


@dataclass(frozen=True)
class Typed:
    title: str
    credit: str


RECIPES = {
    "tumour": Recipe(
        "Tumour (simulated)",
        simulate.tumour,
        ("EGFR (expression)", "VEGF (expression)"),
        ("no response", "responds"),
        seed=42,
        balance=0.19,
    ),
    "gaussians": Recipe("Two Gaussians", simulate.gaussians),
    "separable": Recipe("Separable", simulate.separable),
    "circle": Recipe(
        "Circle", simulate.circle, classes=("outside", "inside"), size=300, seed=123, balance=0.59, train=2 / 3
    ),
    "moons": Recipe("Moons", simulate.moons),
    "xor": Recipe("XOR", simulate.xor),
    "skewed": Recipe("Skewed", simulate.skewed),
}
SETS: dict[str, Recipe | bundled.Bundled | Typed] = {
    **RECIPES,
    **bundled.BUNDLED,
    "drawn": Typed("Draw your own", "Click the plot to add, move or erase points, or edit them here."),
    "hours": Typed("Hours studied", "An invented class, small enough to check by hand. Edit it here."),
    uploads.MINE: Typed("Your data", "Choose two columns of a file on the page “Your data”."),
}
REAL_PAIRS = tuple(name for name, each in bundled.BUNDLED.items() if len(each.features) > 1)
TWO_FEATURES = (*RECIPES, *REAL_PAIRS, "drawn")
ONE_FEATURE = ("hours", "challenger")

_LABEL = Slider("Class", 0, 1, 1, default=0)
_HOURS = Rows(
    "Hours studied",
    (Slider("Hours", 0, 10, 0.1, default=5.0), Slider("Passed", 0, 1, 1, default=0)),
    most=12,
    default=tuple(zip(simulate.HOURS_STUDIED, map(int, simulate.HOURS_PASSED), strict=True)),
)
POINTS = Rows(
    "Drawn points",
    (Slider("x₁", -WIDE, WIDE, 0.01, default=0.0), Slider("x₂", -TALL, TALL, 0.01, default=0.0), _LABEL),
    most=200,
    default=(
        *((x, y, 0) for x, y in [(-3, -1), (-2, -2.5), (-1.5, 0.5), (-0.5, -1.5), (1, -2.5), (1.2, 0.8)]),
        *((x, y, 1) for x, y in [(-0.8, -0.2), (-0.5, 2.5), (1.5, 2), (2, -0.8), (3, 1), (3.5, 2.8)]),
    ),
)


def data_choice(*names: str, default: str | None = None) -> Any:
    """The `data` setting of a scene that suits these sets. The first is the default."""
    return setting(Choice("Data", {name: SETS[name].title for name in names}, default=default or names[0]))


def _recipe(settings: Any) -> Recipe:
    return RECIPES.get(settings.data, RECIPES["gaussians"])


def _file(settings: Any) -> bundled.Bundled:
    return bundled.BUNDLED.get(settings.data, bundled.BUNDLED["challenger"])


def _across(settings: Any) -> Choice:
    features = _file(settings).features
    return Choice("Across", features, default=next(iter(features)))


def _up(settings: Any) -> Choice:
    others = {name: label for name, label in _file(settings).features.items() if name != settings.across}
    return Choice("Up", others, default=next(iter(others), ""))


def _event(settings: Any) -> Choice:
    classes = _file(settings).classes
    return Choice("Class 1, against the rest", classes, default=next(iter(classes)))


@dataclass(frozen=True)
class DataSettings:
    """A scene's settings inherit these, and may declare any of them again."""

    data: str = data_choice(*TWO_FEATURES)
    size: int = setting(lambda s: LogSlider("Rows", 20, MOST_ROWS, whole=True, default=_recipe(s).size))
    noise: float = setting(Slider("Noise or overlap", 0.1, 3.0, 0.02, "×", default=1.0))
    balance: float = setting(lambda s: Slider("Share of class 1", 0.05, 0.95, 0.01, default=_recipe(s).balance))
    seed: int = setting(lambda s: Slider("Random seed", 0, 200, 1, default=_recipe(s).seed))
    across: str = setting(_across)
    up: str = setting(_up)
    event: str = setting(_event)
    rows: str = setting(Choice("Fit on", {"train": "Training rows", "all": "All rows"}, buttons=True, default="train"))
    points: Table = setting(lambda s: _HOURS if s.data == "hours" else POINTS)
    tool: str = setting(
        Choice(
            "Tool",
            {"0": "Add ●", "1": "Add ◆", "erase": "Erase"},
            buttons=True,
            default="1",
            note="Drag a point to move it.",
        )
    )


def options(settings: DataSettings) -> tuple[str, ...]:
    """The settings that apply to the chosen set."""
    if settings.data in RECIPES:
        return ("noise", "balance", "size", "seed", "rows")
    if settings.data in REAL_PAIRS:
        return ("across", "up", "event", "rows")
    if settings.data == uploads.MINE:
        return ("rows",)
    return () if settings.data in bundled.BUNDLED else ("points",)


def describe(settings: DataSettings) -> str:
    """Where the rows come from, in Markdown."""
    chosen, data = SETS[settings.data], load(settings)
    tested = len(data.y) - data.train
    split = (
        f"{data.train} rows train the model, and {tested} test it." if tested else f"All {data.train} rows train it."
    )
    if isinstance(chosen, Recipe):
        return f"Simulated, so the true probabilities are known. {split}"
    if pair := own_pair(settings):
        return f"{pair.credit} {split}"
    if isinstance(chosen, Typed):
        return chosen.credit
    whole = len(bundled.table(settings.data))
    left = "at random" if len(data.y) == MOST_ROWS else "that have both values"
    return (
        f"{chosen.credit} "
        + (f"Shown: {len(data.y):,} of {whole:,} rows, {left}. " if whole > len(data.y) else "")
        + split
    )


def own_pair(s: DataSettings) -> Pair | None:
    """The visitor's own columns, if those are the data and their visit still has them."""
    visit = uploads.find(getattr(s, "upload", "")) if s.data == uploads.MINE else None
    return visit.get("pair") if visit else None


def load(s: DataSettings) -> Data:
    if s.data == uploads.MINE:
        return pair.data[s.rows] if (pair := own_pair(s)) else _typed("drawn", ())
    if s.data in RECIPES:
        return _simulated(s.data, s.size, s.noise, s.balance, s.seed, s.rows)
    if s.data in REAL_PAIRS:
        return _real(s.data, (s.across, s.up), s.event, s.rows)
    return _real(s.data, (s.across,), s.event, "all") if s.data in bundled.BUNDLED else _typed(s.data, s.points)


def sample(s: DataSettings, size: int, seed: int) -> simulate.Sample:
    """Other rows from the same recipe. A seed above 200 shares none with any set that a visitor can pick."""
    return _sample(s.data, size, s.noise, s.balance, seed)


def plane(across: str = "x₁", up: str = "x₂") -> tuple[Axis, Axis]:
    """The axes of simulated and drawn points."""
    return Axis(across, -WIDE, WIDE), Axis(up, -TALL, TALL)


def _sample(name: str, size: int, noise: float, balance: float, seed: int) -> simulate.Sample:
    recipe = RECIPES[name]
    return recipe.make(np.random.RandomState(seed), size, noise, None if balance == recipe.balance else balance)


@lru_cache(128)
def _simulated(name: str, size: int, noise: float, balance: float, seed: int, rows: str) -> Data:
    recipe, made = RECIPES[name], _sample(name, size, noise, balance, seed)
    train = size if rows == "all" else round(size * recipe.train)
    return Data(made.X, made.y, train, plane(*recipe.features), recipe.classes, made.truth)


@lru_cache(32)
def _real(name: str, columns: tuple[str, ...], event: str, rows: str) -> Data:
    file = bundled.BUNDLED[name]
    table = bundled.table(name).dropna(subset=list(columns))
    table = table.iloc[np.random.RandomState(0).permutation(len(table))[:MOST_ROWS]]
    X, y = table[list(columns)].to_numpy(float), np.asarray(table[file.target] == event, dtype=float)
    others = [label for value, label in file.classes.items() if value != event]
    axes = tuple(Axis.around(file.features[column], values) for column, values in zip(columns, X.T, strict=True))
    classes = (others[0] if len(others) == 1 else "the rest", file.classes[event])
    return Data(X, y, len(y) if rows == "all" else len(y) * 3 // 4, axes, classes, real=True)


@lru_cache(128)
def _typed(name: str, points: Table) -> Data:
    axes = (Axis("Hours studied", 0, 10),) if name == "hours" else plane()
    table = np.array(points, dtype=float).reshape(-1, len(axes) + 1)
    classes = ("failed", "passed") if name == "hours" else ("class 0", "class 1")
    return Data(table[:, :-1], table[:, -1], len(table), axes, classes)
