"""Where should the cut be: turning probabilities into decisions, and what to do when one class is rare."""

from scenes.kit.frame import Frame
from scenes.kit.scene import Scene
from scenes.threshold.cut import GESTURES, draw_cut
from scenes.threshold.experiments import EXPERIMENTS, PRESETS
from scenes.threshold.imbalance import draw_imbalance, draw_shift
from scenes.threshold.model import Settings
from scenes.threshold.rare import draw_rare


def draw(s: Settings) -> Frame:
    return {"imbalance": draw_imbalance, "shift": draw_shift, "rare": draw_rare}.get(s.view, draw_cut)(s)


SCENE = Scene("threshold", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
