"""The three handles on the line: one slides it, one turns it, and the tip of w stretches the weights."""

import numpy as np

from core.arrays import Array
from scenes.boundary.model import FURTHEST, LONGEST, SHORTEST, Settings, stretched
from scenes.kit import colours, drawing
from scenes.kit.data import TALL, WIDE
from scenes.kit.plot import Plot
from scenes.kit.scene import Changes, Drag

_ARM = 1.9
"""From the handle that slides to the one that turns."""
_INSIDE = np.array([WIDE, TALL]) - 0.3
_WORDS = np.array([WIDE - 0.8, TALL - 0.3])
"""How far out a hint can stand and still be whole."""


def show_handles(plot: Plot, s: Settings) -> None:
    pivot, normal = _pivot(s), _normal(s)
    tip = _towards(pivot, s.norm * normal)

    def handle(gesture: str, at: Array, name: str, hint: str, side: int) -> None:
        """A handle's own hint would lie along the line, so these stand off it. The 3-D view has no room for them."""
        plot.handle(gesture, at[0], at[1], name, "")
        if s.view != "surface":
            x, y = np.clip(at + side * normal * [0.55 + 0.13 * len(hint), 0.9], -_WORDS, _WORDS)
            if abs(x - at[0]) < 1 and abs(y - at[1]) < 0.6:  # the plot's edge has pushed it back onto the handle
                y = at[1] + (0.8 if at[1] < 3 else -0.8)
            plot.label(x, y, hint, colours.ACCENT, "centre")

    handle("slide", pivot, "The line's position", "slide", -1)
    if s.norm:
        head = tip - min(0.25, s.norm / 2) * normal
        plot.arrow(pivot[0], pivot[1], head[0], head[1], colours.ACCENT, "w")
        handle("turn", _towards(pivot, _ARM * _along(normal)), "The line's direction", "turn", -1)
    if np.linalg.norm(tip - pivot) > 0.6:  # any nearer, and it would cover the handle that slides
        handle("stretch", tip, "The length of w", "stretch", 1)


def _slide(s: Settings, drag: Drag) -> Changes:
    return _through(np.array(drag[:2]), _normal(s), s.norm or 1.0)


def _turn(s: Settings, drag: Drag) -> Changes:
    pivot = _pivot(s)
    arm = np.array(drag[:2]) - pivot
    return _through(pivot, -_along(arm) / np.linalg.norm(arm), min(s.norm, LONGEST)) if arm.any() else {}


def _stretch(s: Settings, drag: Drag) -> Changes:
    # By the distance moved and not the place reached, since a long arrow is cut short at the plot's edge.
    moved = np.array([drag.x - drag.from_x, drag.y - drag.from_y]) @ _normal(s)
    return stretched(s, float(np.clip(s.norm + moved, SHORTEST, LONGEST)))


def _set_length(s: Settings, drag: Drag) -> Changes:
    return stretched(s, max(drag.x, SHORTEST))


def _through(point: Array, normal: Array, length: float) -> Changes:
    """The line through a point. Where b would leave its range, w is shortened, so that the line still follows."""
    w = (normal * min(length, FURTHEST / max(abs(float(normal @ point)), 1e-9))).round(2)
    return {"w1": w[0], "w2": w[1], "b": -w @ point, "grip": _along(normal) @ point}


def _normal(s: Settings) -> Array:
    return s.weights[1:] / s.norm if s.norm else np.array([0.0, 1.0])


def _along(normal: Array) -> Array:
    """A quarter turn clockwise."""
    return np.array([normal[1], -normal[0]])


def _pivot(s: Settings) -> Array:
    """The point of the line that lies `grip` along it from the origin, moved along the line to stay in sight."""
    normal = _normal(s)
    foot, along = -s.b / s.norm * normal if s.norm else np.zeros(2), _along(normal)
    steps = np.where(np.abs(along) < 1e-9, 1e-9, along)
    first, last = np.sort([(-_INSIDE - foot) / steps, (_INSIDE - foot) / steps], axis=0)
    if first.max() > last.min():
        return np.clip(foot + s.grip * along, -_INSIDE, _INSIDE)
    return foot + np.clip(s.grip, first.max(), last.min()) * along


def _towards(start: Array, step: Array) -> Array:
    """As much of the step as stays in the plot."""
    room = (np.array([WIDE, TALL]) - 0.1 - np.sign(step) * start) / np.maximum(np.abs(step), 1e-9)
    return start + min(1.0, room.min()) * step


GESTURES = {"slide": _slide, "turn": _turn, "stretch": _stretch, "length": _set_length, **drawing.GESTURES}
