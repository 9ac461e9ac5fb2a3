"""Can the probabilities be trusted: six models against a known truth, and the rules that score them."""

from scenes.calibration.experiments import EXPERIMENTS, PRESETS
from scenes.calibration.figures import GESTURES, draw
from scenes.calibration.model import Settings
from scenes.kit.scene import Scene

SCENE = Scene("calibration", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
