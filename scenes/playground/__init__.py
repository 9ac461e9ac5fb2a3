"""The Playground: the whole subject on one screen."""

from scenes.kit.drawing import GESTURES
from scenes.kit.scene import Scene
from scenes.playground.experiments import EXPERIMENTS, PRESETS
from scenes.playground.figures import draw
from scenes.playground.model import Settings

SCENE = Scene("playground", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
