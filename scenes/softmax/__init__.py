"""More than two classes: a score for each, and a probe to read them."""

from scenes.kit.scene import Scene
from scenes.softmax.experiments import EXPERIMENTS, PRESETS
from scenes.softmax.figures import draw
from scenes.softmax.model import Settings

SCENE = Scene("softmax", Settings, draw, {"probe": lambda _, drag: {"x": drag.x, "y": drag.y}}, EXPERIMENTS, PRESETS)
