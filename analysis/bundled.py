"""The real data sets that ship with the app. `datasets/SOURCES.md` has their origins in full."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent / "datasets"
_CC_BY = "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)"


@dataclass(frozen=True)
class Bundled:
    title: str
    target: str
    classes: Mapping[str, str]
    """The target's values, as the file writes them, with their names. The first is the usual event."""
    features: Mapping[str, str]
    """Numeric columns with their names and units. The first two are the usual pair."""
    credit: str
    """Markdown, to be shown wherever the data is."""


_CELL_MEASURES = (
    *("radius", "texture", "perimeter", "area", "smoothness"),
    *("compactness", "concavity", "concave_points", "symmetry", "fractal_dimension"),
)

BUNDLED = {
    "wdbc": Bundled(
        "Breast cancer",
        "diagnosis",
        {"malignant": "malignant", "benign": "benign"},
        {
            (column := form.format(measure)): column.replace("_", " ").capitalize()
            for form in ("mean_{}", "{}_error", "worst_{}")
            for measure in _CELL_MEASURES
        },
        "Cell nuclei of breast masses, by Wolberg, Mangasarian, Street and Street (UCI, doi:10.24432/C5DW2B), "
        f"{_CC_BY}. Columns renamed, labels as words.",
    ),
    "penguins": Bundled(
        "Penguins",
        "species",
        {"Chinstrap": "Chinstrap", "Adelie": "Adélie", "Gentoo": "Gentoo"},
        {
            "bill_length_mm": "Bill length (mm)",
            "flipper_length_mm": "Flipper length (mm)",
            "bill_depth_mm": "Bill depth (mm)",
            "body_mass_g": "Body mass (g)",
        },
        "By Kristen Gorman and Palmer Station LTER, packaged by Horst, Hill and Gorman, "
        "[CC0](https://creativecommons.org/publicdomain/zero/1.0/).",
    ),
    "iris": Bundled(
        "Iris",
        "species",
        {"virginica": "virginica", "versicolor": "versicolor", "setosa": "setosa"},
        {
            "petal_length_cm": "Petal length (cm)",
            "petal_width_cm": "Petal width (cm)",
            "sepal_length_cm": "Sepal length (cm)",
            "sepal_width_cm": "Sepal width (cm)",
        },
        f"Measured by E. Anderson, published by R. A. Fisher in 1936 (UCI, doi:10.24432/C56C76), {_CC_BY}. "
        "Columns renamed, two rows corrected.",
    ),
    "anes96": Bundled(
        "US election, 1996",
        "vote",
        {"1": "Dole", "0": "Clinton"},
        {
            "selfLR": "Own views (1 left to 7 right)",
            "age": "Age (years)",
            "PID": "Party (0 Democrat to 6 Republican)",
            "ClinLR": "Clinton's views (1 left to 7 right)",
            "DoleLR": "Dole's views (1 left to 7 right)",
            "educ": "Education (level 1 to 7)",
            "income": "Income (bracket 1 to 24)",
            "TVnews": "TV news (days a week)",
            "logpopul": "Town size (log of thousands)",
        },
        "A subset of the American National Election Studies of 1996, by way of statsmodels. Public domain.",
    ),
    "randhie": Bundled(
        "RAND health",
        "hlthp",
        {"1": "poor health", "0": "better health"},
        {
            "disea": "Chronic diseases (index)",
            "mdvis": "Doctor visits (a year)",
            "physlm": "Physical limitation (0 to 1)",
            "lncoins": "Coinsurance (log of percent + 1)",
        },
        "The RAND Health Insurance Experiment, by way of Cameron and Trivedi (2005) and statsmodels. Public domain. "
        "Two columns that give away the target were removed.",
    ),
    "challenger": Bundled(
        "Challenger O-rings",
        "any_distress",
        {"1": "O-ring damage", "0": "no damage"},
        {"temperature_f": "Launch temperature (°F)"},
        f"NASA flight records, as tabulated by Dalal, Fowlkes and Hoadley (1989; UCI, doi:10.24432/C5PW2T), {_CC_BY}. "
        "A column for any damage was added.",
    ),
}


@cache
def table(name: str) -> pd.DataFrame:
    """The whole file, with its target as text. It is shared, so do not change it."""
    return pd.read_csv(FOLDER / f"{name}.csv", dtype={BUNDLED[name].target: str})
