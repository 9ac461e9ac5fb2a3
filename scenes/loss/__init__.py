"""What is being minimized: from the likelihood of five rows to the shape of the loss over the weights."""

from scenes.kit import data_space, drawing
from scenes.kit.data import load
from scenes.kit.frame import Frame
from scenes.kit.scene import Scene
from scenes.loss import hours, plane
from scenes.loss.experiments import EXPERIMENTS, PRESETS
from scenes.loss.model import Settings

_VIEWS = hours.VIEWS | plane.VIEWS


def draw(s: Settings) -> Frame:
    return _VIEWS[s.view](s) if load(s).fittable else data_space.nothing_to_fit(load(s), s, "Mean log-loss L")


SCENE = Scene("loss", Settings, draw, {**drawing.GESTURES, **hours.GESTURES, **plane.GESTURES}, EXPERIMENTS, PRESETS)
