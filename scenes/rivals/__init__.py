"""Why this line and not another: logistic regression beside the perceptron, the SVM, LDA and QDA."""

from scenes.kit.scene import Scene
from scenes.rivals.experiments import EXPERIMENTS, PRESETS
from scenes.rivals.figures import draw
from scenes.rivals.model import GESTURES, Settings

SCENE = Scene("rivals", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
