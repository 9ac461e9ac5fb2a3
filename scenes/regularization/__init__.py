"""Regularization: what a penalty on the weights does, how to choose its strength, and what it believes."""

from scenes.kit import data_space, drawing, judging
from scenes.kit.data import load
from scenes.kit.frame import Frame
from scenes.kit.scene import Scene
from scenes.regularization.ball import draw_ball, pull
from scenes.regularization.experiments import EXPERIMENTS, PRESETS
from scenes.regularization.model import Settings
from scenes.regularization.paths import draw_paths, slide
from scenes.regularization.prior import draw_prior
from scenes.regularization.valley import draw_valley

_VIEWS = {"ball": draw_ball, "paths": draw_paths, "cv": draw_paths, "prior": draw_prior, "valley": draw_valley}


def draw(s: Settings) -> Frame:
    if s.picks_data and not load(s).fittable:
        return data_space.nothing_to_fit(load(s), s, *judging.MARKS)
    return _VIEWS[s.view](s)


GESTURES = {**drawing.GESTURES, "fit": pull, "strength": slide}
SCENE = Scene("regularization", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
