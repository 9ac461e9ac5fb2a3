"""The page's settings. For a bundled set they are all in the link. For an upload, the `Choices` stay in its visit."""

import math
from dataclasses import dataclass

from analysis import bundled, limits
from scenes.kit.settings import Choice, Setting, SettingError, Slider, Toggle, setting
from scenes.kit.uploads import MINE, Token

Pairs = tuple[tuple[str, str], ...]
VIEWS = {
    "data": "Data",
    "odds": "Odds ratios",
    "table": "Table",
    "effects": "Effects",
    "boundary": "Boundary",
    "threshold": "Threshold",
    "calibration": "Calibration",
    "influence": "Influence",
    "predict": "Predict",
}
METHODS = {
    "mle": "Maximum likelihood",
    "firth": "Firth's method",
    "l2": "L2 penalty (ridge)",
    "l1": "L1 penalty (lasso)",
    "both": "L1 and L2 (elastic net)",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (1252)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1255": "Hebrew (1255)",
    "cp1256": "Arabic (1256)",
    "cp1257": "Baltic (1257)",
    "cp1258": "Vietnamese (1258)",
    "cp874": "Thai (874)",
    "mac-roman": "Mac Roman",
    "cp850": "DOS Western (850)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean (949)",
}


@dataclass(frozen=True, kw_only=True)
class Name(Setting):
    """A column, a level or a sheet. Whether the file has it is asked once the file is read."""

    default: str = ""

    def parse(self, text: str) -> str:
        return text


@dataclass(frozen=True, kw_only=True)
class Names(Setting):
    default: tuple[str, ...] | None = ()

    def parse(self, text: str) -> tuple[str, ...] | None:
        return None if text == "auto" else tuple(filter(None, text.split("~")))

    def text(self, value: tuple[str, ...] | None) -> str:
        return "auto" if value is None else "~".join(value) or "~"


@dataclass(frozen=True, kw_only=True)
class NamePairs(Setting):
    default: Pairs = ()

    def parse(self, text: str) -> Pairs:
        return tuple(pair.partition(":")[::2] for pair in text.split("~") if pair)

    def text(self, value: Pairs) -> str:
        return "~".join(map(":".join, value))


@dataclass(frozen=True, kw_only=True)
class Strength(Setting):
    default: float = 0.01

    def parse(self, text: str) -> float:
        try:
            if 0 <= float(text) < math.inf:
                return float(text)
        except ValueError:
            pass
        raise SettingError("must be a number from 0 up")


def _detected(label: str, options: dict[str, str]) -> Choice:
    return Choice(label, {"auto": "Detect", **options}, default="auto")


def _position(label: str, default: int = 0) -> Slider:
    """A feature or a class by its place in the model, so that no name is in the link."""
    return Slider(label, 0, limits.COLUMNS, 1, default=default)


@dataclass(frozen=True, repr=False)
class Choices:
    """How to read the file and what to fit, by the file's own names. An empty name leaves the choice to the file."""

    encoding: str = setting(_detected("Encoding", ENCODINGS))
    separator: str = setting(
        _detected("Separator", {name: name.capitalize() for name in ("comma", "semicolon", "tab", "bar", "space")})
    )
    decimal: str = setting(_detected("Decimal mark", {"point": "Point", "comma": "Comma"}))
    header: int = setting(Slider("Header row", -1, 10_000, 1, default=-1))
    sheet: str = setting(Name())
    types: Pairs = setting(NamePairs())
    na: str = setting(_detected("NA in text columns", {"missing": "Is missing", "level": "Is a level"}))
    missing: tuple[str, ...] | None = setting(Names())
    capitals: bool = setting(Toggle("Keep “Yes” and “yes” apart", default=False))

    target: str = setting(Name())
    event: str = setting(Name())
    trials: str = setting(Name())
    features: tuple[str, ...] | None = setting(Names(default=None))
    references: Pairs = setting(NamePairs())
    method: str = setting(Choice("Method", METHODS, default="mle"))
    tuned: bool = setting(Toggle("Choose the strength by cross-validation", default=True))
    l1: float = setting(Strength())
    l2: float = setting(Strength())
    standardize: bool = setting(Toggle("Penalize standardized terms", default=True))
    balanced: bool = setting(Toggle("Weigh the classes equally", default=False))
    degree: int = setting(Slider("Polynomial degree", 1, limits.DEGREE, 1, default=1))
    interactions: Pairs = setting(NamePairs())
    holdout: int = setting(Slider("Rows held out (%)", 0, 90, 1, default=0))
    split: str = setting(Name())
    test: str = setting(Name())
    folds: int = setting(Slider("Folds", 2, 20, 1, default=5))
    seed: int = setting(Slider("Random seed", 0, 9999, 1, default=0))
    profile: bool = setting(Toggle("Profile intervals, however long they take", default=False))
    case: Pairs = setting(NamePairs())


@dataclass(frozen=True, repr=False)
class Settings(Choices):
    data: str = setting(
        Choice("Data", {name: each.title for name, each in bundled.BUNDLED.items()} | {MINE: "Yours"}, default="wdbc")
    )
    upload: str = setting(Token())
    view: str = setting(Choice("View", VIEWS, buttons=True, default="odds"))
    focus: int = setting(_position("Class"))
    page: int = setting(_position("Terms"))
    feature: int = setting(_position("Feature"))
    across: int = setting(_position("Across"))
    up: int = setting(_position("Up", 1))
    threshold: float = setting(Slider("Threshold", 0, 1, 0.001, default=0.5))
