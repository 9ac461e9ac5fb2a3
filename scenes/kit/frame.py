"""A frame: all that the stage shows at one moment, and its form on the wire."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import orjson

from scenes.kit import colours
from scenes.kit.plot import Json, Plot


@dataclass(frozen=True)
class Readout:
    label: str
    value: str
    colour: str = colours.INK
    width: float = 1
    """Its share of the row, which stays the same whatever the value."""


@dataclass(frozen=True)
class Note:
    """What is happening, in plain words: a few for the headline, then a sentence or two."""

    headline: str
    text: str
    tone: Literal["plain", "good", "warn", "bad"] = "plain"


@dataclass(frozen=True)
class Play:
    """A play bar over the scene's `step` setting."""

    at: int
    last: int
    per_second: float
    unit: str = "Step"


@dataclass(frozen=True)
class Cell:
    text: str
    colour: str = colours.INK
    bold: bool = False


@dataclass(frozen=True)
class Sheet:
    """A panel of numbers or words in place of a plot. The first cell of each row names it."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    caption: str = ""
    width: float = 1


@dataclass(frozen=True)
class Frame:
    panels: Sequence[Plot | Sheet]
    readouts: Sequence[Readout]
    note: Note
    play: Play | None = None


def to_json(value: object) -> bytes:
    return orjson.dumps(value, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def encode(frame: Frame, have: Collection[str] = ()) -> bytes:
    """The frame as JSON. A still part is named by its digest, and left out if the browser says that it has it."""
    panels = [_plot(panel, have) if isinstance(panel, Plot) else panel for panel in frame.panels]
    return to_json({"panels": panels, "readouts": frame.readouts, "note": frame.note, "play": frame.play})


def still_part(plot: Plot) -> Json:
    """The traces and the layout, as Plotly takes them."""
    layout = {
        "xaxis": plot.x.layout(),
        "yaxis": plot.y.layout() | ({"scaleanchor": "x"} if plot.equal else {}),
        "font": {"color": colours.MUTED},
        "hoverlabel": {"bgcolor": colours.PAPER, "bordercolor": colours.FAINT, "font": {"color": colours.INK}},
        "paper_bgcolor": colours.PAPER,
        "plot_bgcolor": colours.PAPER,
        "showlegend": False,
        "hovermode": "closest",
        "dragmode": False,
    }
    return {"data": plot.traces, "layout": layout | plot.layout}


def _plot(plot: Plot, have: Collection[str]) -> Json:
    still = to_json(still_part(plot))
    digest = hashlib.sha256(still).hexdigest()[:16]
    return {
        **{name: getattr(plot, name) for name in ("title", "alt", "key", "gesture", "width", "handles")},
        "hovers": plot.hover is not None,
        "digest": digest,
        "still": None if digest in have else orjson.Fragment(still),
        "moving": {"shapes": plot.shapes, "images": plot.images, "annotations": plot.annotations},
    }
