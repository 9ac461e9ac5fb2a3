"""Features: how powers and products let a linear model draw a curve, and when that goes too far."""

from scenes.features.experiments import EXPERIMENTS, PRESETS
from scenes.features.figures import GESTURES, draw
from scenes.features.model import Settings
from scenes.kit.scene import Scene

SCENE = Scene("features", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
