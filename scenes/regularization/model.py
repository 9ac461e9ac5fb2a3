"""The settings, the rows that each view fits, and the fit."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from analysis import bundled
from core import Fit, sigmoid
from core.splits import stratified_split
from scenes.kit import colours
from scenes.kit.data import Data, DataSettings, data_choice, load, plane
from scenes.kit.design import Design, design_of
from scenes.kit.frame import Note
from scenes.kit.judging import judge
from scenes.kit.penalty import intercept_switch, penalized_fit
from scenes.kit.settings import Choice, LogSlider, Slider, Toggle, setting

VIEWS = {
    "ball": "The ball",
    "paths": "30 weights",
    "cv": "Choosing λ",
    "prior": "Prior and C",
    "valley": "Twin columns",
}
PENALTIES = {"l2": "L2", "l1": "L1", "mix": "Half of each"}
L1_SHARES = {"l2": 0.0, "l1": 1.0, "mix": 0.5}
COLOURS = {"l2": colours.MODELS["l2"], "l1": colours.MODELS["l1"], "mix": colours.NAVY}
STRENGTH = LogSlider("Penalty strength λ", 1e-4, 10, zero="none", default=0.03)
POWERS = np.linspace(-4, 1, 41)
"""The powers of ten of the strengths at which whole paths are prepared."""
TWIN_ROWS = 100

SEPARATED = Note(
    "Separated: there is no best fit.",
    "These columns split the training rows perfectly, so with no penalty longer weights always lower the loss. Any "
    "strength above 0 gives it a minimum.",
    "warn",
)


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice("wdbc", "tumour", "gaussians", "separable", "penguins", "drawn")
    view: str = setting(Choice("View", VIEWS, buttons=True, default="ball"))
    strength: float = setting(STRENGTH)
    penalty: str = setting(
        lambda s: Choice("Penalty", PENALTIES, buttons=True, default="l2" if s.view == "valley" else "l1")
    )
    intercept: bool = intercept_switch()
    standardize: bool = setting(Toggle("Standardize the columns", default=True))
    gap: float = setting(Slider("Difference between the twins", 0.05, 1, 0.01, default=0.1))

    @property
    def l1(self) -> float:
        return self.strength * L1_SHARES[self.penalty]

    @property
    def l2(self) -> float:
        return self.strength - self.l1

    @property
    def picks_data(self) -> bool:
        """The other views have rows of their own, and always leave the intercept free."""
        return self.view in ("ball", "prior")


@cache
def cancer(seed: int = 0) -> Data:
    """All 30 features of the breast cancer data, with three quarters of the rows for training."""
    table = bundled.table("wdbc")
    X, y = table[list(bundled.BUNDLED["wdbc"].features)].to_numpy(float), table["diagnosis"] == "malignant"
    labels = y.to_numpy(float)
    train, test = stratified_split(labels, 0.25, np.random.default_rng(seed))
    order = np.concatenate([train, test])
    return Data(X[order], labels[order], len(train), (), ("benign", "malignant"), real=True)


@lru_cache(512)
def twins(gap: float, seed: int = 0) -> Design:
    """Two readings of one quantity, which differ by noise of size `gap`. Each has a true weight of 1."""
    rng = np.random.RandomState(seed)
    X = rng.randn(TWIN_ROWS, 1) + gap * rng.randn(TWIN_ROWS, 1) * [-0.5, 0.5]
    y = (rng.rand(TWIN_ROWS) < sigmoid(X.sum(axis=1))).astype(float)
    return Design(Data(X, y, TWIN_ROWS, plane(), ("class 0", "class 1")), 1, False)


def design_for(s: Settings) -> Design:
    """Real features are always standardized, since a penalty would else depend on their units."""
    if s.view == "valley":
        return twins(s.gap)
    data = load(s) if s.picks_data else cancer()
    return design_of(data, 1, s.standardize or data.real)


def prepare(s: Settings) -> Fit:
    return penalized_fit(design_for(s), s.l2, s.l1, s.intercept and s.picks_data)


def held_out_loss(s: Settings) -> float:
    design = design_for(s)
    X, y = design.data.test
    return judge(y, design.model(prepare(s).parameters)(X))[0]


def sklearn_c(s: Settings) -> float:
    return 1 / (len(design_for(s).y) * s.strength) if s.strength else np.inf
