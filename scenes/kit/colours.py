"""One meaning for each colour, on every page. Scenes use the light theme's; the stage swaps in `DARK`."""

DARK: dict[str, str] = {}


def _themed(light: str, dark: str) -> str:
    DARK[light] = dark
    return light


INK = _themed("#1f2733", "#e8ecf2")
MUTED = _themed("#5b6778", "#a3aec0")
FAINT = _themed("#c5ccd6", "#465163")
GRID = _themed("#eceff3", "#232b38")
PAPER = _themed("#ffffff", "#12161e")
VEIL = _themed("rgba(255,255,255,0.72)", "rgba(18,22,30,0.72)")
CONTOUR = _themed("#8fa3bd", "#64789a")
ACCENT = _themed("#6d3fd1", "#b197fc")
"""Only for what can be grabbed, and what follows the hand."""
TRUTH = _themed("#1c7c43", "#5fd38d")
"""The known truth of simulated data."""
ALERT = _themed("#c0312b", "#ff8a80")

ORANGE, BLUE = "#ee8a1d", "#1a7cc4"
CLASSES = (ORANGE, BLUE, "#2f9e6b", "#cf4f93", "#8a7a2e")
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross")
GLYPHS = "●◆■▲✚"
CLASS_TEXT = (
    _themed("#a85400", "#f7a64a"),
    _themed("#1266a6", "#6cb8f2"),
    _themed("#1d7549", "#62cf9b"),
    _themed("#ab2d70", "#f08fc2"),
    _themed("#6f6118", "#cdbb62"),
)
"""The classes' colours, dark enough to read as words."""

TEAL = _themed("#0b7f78", "#3fd0c5")
CRIMSON = _themed("#c92a5b", "#ff7ba3")
OCHRE = _themed("#946c00", "#e6bc45")
OLIVE = _themed("#5c7d12", "#a9d045")
NAVY = _themed("#33489e", "#93a7ff")
BROWN = _themed("#8a4b2d", "#dba07f")
PLUM = _themed("#8f3a94", "#e394e8")

SOLVERS = {
    "gd": TEAL,
    "momentum": OLIVE,
    "sgd": OCHRE,
    "newton": CRIMSON,
    "damped": PLUM,
    "lbfgs": NAVY,
    "perceptron": BROWN,
    "proximal": TEAL,
}
MODELS = {
    "mle": INK,
    "l2": TEAL,
    "l1": OLIVE,
    "firth": CRIMSON,
    "svm": NAVY,
    "platt": PLUM,
    "lda": OCHRE,
    "qda": CRIMSON,
    "tree": OLIVE,
    "perceptron": BROWN,
}
