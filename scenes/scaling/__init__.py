"""Why standardize: what a feature's units do to gradient descent, to Newton's method and to a penalty."""

from scenes.kit.scene import Scene
from scenes.scaling.experiments import EXPERIMENTS, PRESETS
from scenes.scaling.figures import GESTURES, draw
from scenes.scaling.model import Settings

SCENE = Scene("scaling", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
