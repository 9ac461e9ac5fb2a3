"""Your data: a file, the model chosen for it, and the views of the result."""

from scenes.data.figures import draw
from scenes.data.settings import Settings
from scenes.kit.scene import Scene

SCENE = Scene("data", Settings, draw, {"threshold": lambda _, drag: {"threshold": drag.x}})
