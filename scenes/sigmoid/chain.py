"""Five number lines, with a thread through them for the case: feature, log-odds, odds, probability and loss."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from core import LOGIT, sigmoid
from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.plot import Plot, Side
from scenes.kit.words import figures, number
from scenes.sigmoid.model import STORIES, Settings, Story, case_of, chance

_LEVELS = np.arange(4.0, -1, -1)
_MOST_ODDS, _MOST_LOSS = 10, 5
_EASE = np.linspace(0, 1, 9)


def chain(s: Settings) -> Plot:
    story, case = STORIES[s.data], case_of(s)
    plot = _rails(story, case.y).copy()
    values = [
        story.at(case.x),
        number(case.z),
        f"{figures(case.odds)} to 1",
        chance(case.p),
        figures(case.loss),
    ]
    plot.alt = "The case's feature, log-odds, odds, probability and loss are " + ", ".join(values) + "."
    even = np.linspace(story.x.low, story.x.high, 2 * len(story.ticks) - 1)
    for label, colour in enumerate(colours.CLASSES[:2]):
        others = even[(s.b + s.w * even > 0) == label]
        plot.line(*_threads(_places(s, others)), colour, 1.2, opacity=0.4, under=True, tag="others")
    places = _places(s, np.array([case.x]))
    plot.line(*_threads(places), colours.ACCENT, 3, tag="thread")
    plot.dots(places[0, 1:], _LEVELS[1:], colours.ACCENT, 11, tag="stops")
    for (above, at), level, value in zip(pairwise(places[0]), _LEVELS[1:], values[1:], strict=True):
        off_scale = at == 1 and level != 1
        side: Side = "left" if above > at > 0.2 else "right"
        # Near the left end a label has to stand on the thread's side, so it rises clear of it.
        lift = 0.45 if above > 0.2 >= at else 0.17
        plot.label(at, level + lift, value + " →" * bool(off_scale), colours.ACCENT, side)
    # The top line is drawn in shares of its length, so its handle has a gesture of its own.
    plot.handle("rail", places[0, 0], _LEVELS[0], "The case, on the feature's number line", "")
    return plot


def feature_at(s: Settings, share: float) -> float:
    x = STORIES[s.data].x
    return x.low + share * (x.high - x.low)


def _places(s: Settings, x: Array) -> Array:
    """For each x, how far along each of the five lines it falls. What is off the scale stops at the end."""
    story, z = STORIES[s.data], s.b + s.w * x
    shares = [
        (x - story.x.low) / (story.x.high - story.x.low),
        (z / story.reach + 1) / 2,
        np.exp(z) / _MOST_ODDS,
        sigmoid(z),
        LOGIT.loss(z, int(s.y)) / _MOST_LOSS,
    ]
    return np.clip(np.column_stack(shares), 0, 1)


def _threads(places: Array) -> tuple[Array, Array]:
    """Smooth curves from each line to the next, with NaN between the cases."""
    bend = _EASE**2 * (3 - 2 * _EASE)
    across = (places[:, :-1, None] + np.diff(places)[:, :, None] * bend).reshape(len(places), 4 * len(_EASE))
    down = np.append((_LEVELS[:-1, None] - _EASE).ravel(), np.nan)
    return np.column_stack([across, np.full(len(places), np.nan)]).ravel(), np.tile(down, len(places))


@lru_cache(8)
def _rails(story: Story, y: int) -> Plot:
    names = [
        *("Feature x", "↓ b + w·x"),
        *("Log-odds z", "↓ exp(z)"),
        *("Odds", "↓ odds / (1 + odds)"),
        *("Probability p", "↓ −log p" if y else "↓ −log(1 − p)"),
        "Loss",
    ]
    plot = Plot("The same case, stage by stage", Axis("", -0.06, 1.05, ()), Axis("", -0.4, 4.3, ()))
    plot.key = [("━ the case", colours.ACCENT), ("thin threads: evenly spaced cases", colours.MUTED)]
    ticks = {"tickvals": np.arange(4, -0.5, -0.5), "ticktext": [f"<b>{n}</b>" if "↓" not in n else n for n in names]}
    plot.layout = {"yaxis": plot.y.layout() | ticks, "margin": {"l": 8.8, "b": 0.6}}
    scales = [story.ticks, np.linspace(-story.reach, story.reach, 5), np.linspace(0, _MOST_ODDS, 6)]
    scales += [np.linspace(0, 1, 5), range(_MOST_LOSS + 1)]
    across = np.concatenate([np.linspace(0, 1, len(scale)) for scale in scales])
    level = np.repeat(_LEVELS, [len(scale) for scale in scales])
    plot.segments(0, _LEVELS, 1, _LEVELS, colours.MUTED, 1.5, under=True)
    plot.segments(across, level, across, level - 0.07, colours.MUTED, 1, under=True)
    # As one trace, the scales' numbers are drawn once, and not again at each move of the case.
    text = [f"{value:g}".replace("-", "−") for scale in scales for value in scale]
    plot.traces.append({"type": "scatter", "mode": "text", "x": across, "y": level - 0.2, "text": text})
    plot.traces[-1]["hoverinfo"] = "skip"
    return plot
