"""When there is no best fit: one row decides whether the loss has a minimum."""

from scenes.kit.scene import Scene
from scenes.separation.experiments import EXPERIMENTS, PRESETS
from scenes.separation.figures import draw
from scenes.separation.model import GESTURES, Settings

SCENE = Scene("separation", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
