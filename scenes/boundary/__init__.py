"""What the weights do: a line to grab, and the best fit to beat."""

from scenes.boundary.experiments import EXPERIMENTS, PRESETS
from scenes.boundary.figures import draw
from scenes.boundary.handles import GESTURES
from scenes.boundary.model import BoundaryScene, Settings

SCENE = BoundaryScene("boundary", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
