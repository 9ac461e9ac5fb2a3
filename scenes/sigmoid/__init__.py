"""How a score becomes a probability: one case, followed from its feature to its loss."""

from scenes.kit.scene import Changes, Drag, Scene
from scenes.sigmoid.chain import feature_at
from scenes.sigmoid.experiments import EXPERIMENTS, PRESETS
from scenes.sigmoid.figures import draw
from scenes.sigmoid.model import Settings


def _move_case(_: Settings, drag: Drag) -> Changes:
    return {"x": drag.x}


def _move_on_rail(s: Settings, drag: Drag) -> Changes:
    return {"x": feature_at(s, drag.x)}


SCENE = Scene("sigmoid", Settings, draw, {"case": _move_case, "rail": _move_on_rail}, EXPERIMENTS, PRESETS)
