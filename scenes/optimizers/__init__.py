"""Which solver gets there first: a race from one start, under one play bar."""

from scenes.kit import drawing
from scenes.kit.scene import Scene
from scenes.optimizers.experiments import EXPERIMENTS, PRESETS
from scenes.optimizers.figures import draw
from scenes.optimizers.model import Settings, move_start

SCENE = Scene("optimizers", Settings, draw, {"start": move_start, **drawing.GESTURES}, EXPERIMENTS, PRESETS)
