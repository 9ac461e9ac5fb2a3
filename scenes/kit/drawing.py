"""Drawing points by hand: the gesture behind the "Draw your own" data set."""

import math

from scenes.kit.data import DataSettings
from scenes.kit.scene import Changes, Drag

REACH = 0.25
"""How near a press must be to take hold of a point, in the plot's units."""


def draw_points(settings: DataSettings, drag: Drag) -> Changes:
    """Erase or move the point that was pressed, or add one."""
    if settings.data != "drawn":
        return {}
    points = list(settings.points)
    distances = [math.hypot(x - drag.from_x, y - drag.from_y) for x, y, _ in points]
    if points and min(distances) < REACH * (2 if settings.tool == "erase" else 1):
        held = distances.index(min(distances))
        x, y, label = points[held]
        moved = (x + drag.x - drag.from_x, y + drag.y - drag.from_y, label)
        points[held : held + 1] = [] if settings.tool == "erase" else [moved]
    elif settings.tool != "erase":
        points.append((drag.x, drag.y, int(settings.tool)))
    return {"points": tuple(points)}


GESTURES = {"draw": draw_points}
