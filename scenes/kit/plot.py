"""A Plotly figure under construction, in a still part and a moving part.

Traces and axes are the still part: new points cost the browser 10 to 20 ms, and new axes twice that. All else becomes
layout shapes, images and annotations, each redrawn only when it changes, at about 0.2 ms for a shape and 1 ms for a
label with new words. So one call with many points is cheap, and hundreds of calls are not. Text is always escaped. A
`tag` names a mark so that tests can find it.
"""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import contourpy
import numpy as np
import orjson
from numpy.typing import ArrayLike

from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis

Side = Literal["centre", "above", "below", "left", "right"]
Dash = Literal["solid", "dash", "dot", "dashdot"]
Json = dict[str, Any]

_FAR = 20
"""Points further out than this many plot widths are pulled in, since browsers stall on endless lines."""
_SIDES: dict[Side, Json] = {
    "centre": {"xanchor": "center", "yanchor": "middle", "xshift": 0, "yshift": 0},
    "above": {"xanchor": "center", "yanchor": "bottom", "xshift": 0, "yshift": 7},
    "below": {"xanchor": "center", "yanchor": "top", "xshift": 0, "yshift": -7},
    "left": {"xanchor": "right", "yanchor": "middle", "xshift": -8, "yshift": 0},
    "right": {"xanchor": "left", "yanchor": "middle", "xshift": 8, "yshift": 0},
}
_TEXT_SIDES: dict[Side, str] = {
    "centre": "middle center",
    "above": "top center",
    "below": "bottom center",
    "left": "middle left",
    "right": "middle right",
}
_DASHES = {"solid": "solid", "dash": "6px,7px", "dot": "1px,5px", "dashdot": "8px,6px,1px,6px"}


@dataclass
class Plot:
    title: str
    x: Axis
    y: Axis
    alt: str = ""
    """What the figure shows now, for those who cannot see it."""
    equal: bool = False
    """One unit is as long on both axes, so that angles are true."""
    key: list[tuple[str, str]] = field(default_factory=list)
    """Words with their colours under the title, for what cannot be labelled in place."""
    hover: Callable[[float, float], str] | None = None
    """What to say about the place where the pointer rests."""
    gesture: str | None = None
    """The scene's gesture for a press anywhere on the plot."""
    width: float = 1
    layout: Json = field(default_factory=dict)
    traces: list[Json] = field(default_factory=list)
    shapes: list[Json] = field(default_factory=list)
    images: list[Json] = field(default_factory=list)
    annotations: list[Json] = field(default_factory=list)
    handles: list[Json] = field(default_factory=list)

    def copy(self) -> "Plot":
        """A plot to draw on, when this one is cached."""
        lists: Json = {name: list(value) for name, value in vars(self).items() if isinstance(value, list)}
        return replace(self, **lists)

    def holds(self, x: float, y: float) -> bool:
        return bool(0 <= (x - self.x.low) / self.x.span <= 1 and 0 <= (y - self.y.low) / self.y.span <= 1)

    def scatter(self, x: ArrayLike, y: ArrayLike, name: str, marker: Json, hover: Sequence[str] | None = None) -> None:
        """Points as a trace, whose values show on hover. `hover` gives each point its own line of text."""
        x_title, y_title, title = (_plain(text) for text in (self.x.title, self.y.title, name))
        template = f"<b>{title}</b><br>{x_title}: %{{x:.4~g}}<br>{y_title}: %{{y:.4~g}}"
        trace = {"type": "scatter", "mode": "markers", "name": title, "marker": marker}
        if hover is not None:
            trace["text"], template = [_plain(text) for text in hover], template + "<br>%{text}"
        place = {"x": np.asarray(x).round(self.x.decimals + 1), "y": np.asarray(y).round(self.y.decimals + 1)}
        self.traces.append(trace | place | {"hovertemplate": template + "<extra></extra>"})

    def image(self, source: str) -> None:
        """Stretch one of `images` over the plot. Its pixels' centres are `pixel_centres`."""
        box = {"x": self.x.low, "y": self.y.high, "sizex": self.x.span, "sizey": self.y.span}
        self.images.append({"source": source, "xref": "x", "yref": "y", "sizing": "stretch", "layer": "below", **box})

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = colours.INK,
        width: float = 2,
        *,
        dash: Dash = "solid",
        opacity: float = 1,
        under: bool = False,
        tag: str = "",
    ) -> None:
        """A line through points, broken at NaN. `under` puts it behind the traces."""
        stroke = {"color": colour, "width": width, "dash": _DASHES[dash]}
        self._path(self._through(x, y), tag, under, line=stroke, opacity=opacity)

    def segments(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, *args: Any, **style: Any) -> None:
        """Many straight pieces as one mark, styled as a `line`."""
        ends = np.stack(np.broadcast_arrays(x0, y0, x1, y1, np.nan, np.nan), axis=-1).reshape(-1, 2)
        self.line(ends[:, 0], ends[:, 1], *args, **style)

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str = colours.INK, size: float = 6, **style: Any) -> None:
        """Many round dots as one mark: lines of no length, with round ends."""
        self.segments(x, y, x, y, colour, size, **style)

    def horizontal(self, y: float, *args: Any, **style: Any) -> None:
        self.line([self.x.low, self.x.high], [y, y], *args, **style)

    def vertical(self, x: float, *args: Any, **style: Any) -> None:
        self.line([x, x], [self.y.low, self.y.high], *args, **style)

    def contours(self, values: Array, levels: ArrayLike, *args: Any, **style: Any) -> Array:
        """Level lines of a grid that spans the plot (a row for each y), styled as a `line`. Returns their points."""
        points = level_lines(self.x.points(values.shape[1]), self.y.points(values.shape[0]), values, levels)
        self.line(points[:, 0], points[:, 1], *args, **style)
        return points[~np.isnan(points[:, 0])]

    def area(
        self, x: ArrayLike, y: ArrayLike, colour: str, opacity: float = 0.15, *, under: bool = True, tag: str = ""
    ) -> None:
        """A filled outline, or several with NaN between them."""
        self._path(self._through(x, y), tag, under, fillcolor=colour, opacity=opacity, line={"width": 0})

    def band(self, x: Array, low: ArrayLike, high: ArrayLike, *args: Any, **style: Any) -> None:
        low, high = np.broadcast_to(low, x.shape), np.broadcast_to(high, x.shape)
        self.area(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), *args, **style)

    def boxes(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str, opacity: float = 1, **style: Any
    ) -> None:
        """Many filled rectangles as one mark: bars, cells or shaded ranges."""
        x0, y0, x1, y1 = (np.atleast_1d(each) for each in np.broadcast_arrays(x0, y0, x1, y1))
        gap = np.full(len(x0), np.nan)
        x, y = np.column_stack([x0, x1, x1, x0, gap]), np.column_stack([y0, y0, y1, y1, gap])
        self.area(x.ravel(), y.ravel(), colour, opacity, **style)

    def marker(
        self, x: float, y: float, colour: str = colours.INK, size: float = 11, *, hollow: bool = False, tag: str = ""
    ) -> None:
        """One outlined dot, or a ring."""
        if self.holds(x, y):
            box = {"x0": -size / 2, "x1": size / 2, "y0": -size / 2, "y1": size / 2}
            outline = {"color": colour, "width": 2} if hollow else {"color": colours.PAPER, "width": 1.5}
            place = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": float(x), "yanchor": float(y)}
            fill = "rgba(0,0,0,0)" if hollow else colour
            self.shapes.append({"type": "circle", "fillcolor": fill, "line": outline, "tag": tag, **box, **place})

    def arrow(self, x0: float, y0: float, x1: float, y1: float, colour: str = colours.INK, tag: str = "") -> None:
        """An arrow from the first point to the second. Plotly's own would cost as much as ten shapes."""
        self.line([x0, x1], [y0, y1], colour, tag=tag)
        # Data units for a fortieth of the width, each way. Only a plot of equal scales knows its shape exactly.
        unit = np.array([self.x.span, self.x.span if self.equal else 1.25 * self.width * self.y.span]) / 40
        back = np.array([x0 - x1, y0 - y1]) / unit
        back /= max(np.hypot(*back), 1)
        barbs = [(x1, y1) + unit * (back + side * back[::-1] * [1, -1]) for side in (-0.45, 0.45)]
        x, y = np.array([barbs[0], (x1, y1), barbs[1]]).T
        self.line(x, y, colour)

    def label(
        self, x: float, y: float, text: str, colour: str = colours.INK, side: Side = "above", *, backed: bool = True
    ) -> None:
        """Words beside a point. Near an edge they move to where they fit; outside the plot they are left out."""
        if not self.holds(x, y):
            return
        across, up = (x - self.x.low) / self.x.span, (y - self.y.low) / self.y.span
        length = max(map(len, text.split("\n"))) * 0.019 / self.width
        if side in ("left", "right") and min(across, 1 - across) < length:
            side = "right" if across < 0.5 else "left"
        if side in ("above", "below") and min(up, 1 - up) < 0.08:
            side = "above" if up < 0.5 else "below"
        place = dict(_SIDES[side])
        if place["xanchor"] == "center" and side != "centre" and min(across, 1 - across) < length / 2:
            place["xanchor"] = "left" if across < 0.5 else "right"
        style = {"font": {"color": colour}, "bgcolor": colours.VEIL if backed else "rgba(0,0,0,0)", "showarrow": False}
        words = _plain(text).replace("\n", "<br>")
        self.annotations.append({"x": float(x), "y": float(y), "text": words, **place, **style})

    def caption(self, x: float, y: float, text: str, colour: str = colours.MUTED, side: Side = "centre") -> None:
        """Words that only the data can move. They join the still part, so unlike a `label` they cost a drag nothing."""
        # Every trace adds to the cost of a redraw, so captions on the same side share one.
        kind = {"type": "scatter", "mode": "text", "hoverinfo": "skip", "textposition": _TEXT_SIDES[side]}
        trace: Json = {"x": [], "y": [], "text": [], "textfont": {"color": []}}
        for at, each in enumerate(self.traces):
            if kind.items() <= each.items():
                trace = self.traces.pop(at)
        added = {"x": float(x), "y": float(y), "text": _plain(text).replace("\n", "<br>")}
        longer = {name: [*trace[name], value] for name, value in added.items()}
        self.traces.append(kind | longer | {"textfont": {"color": [*trace["textfont"]["color"], colour]}})

    def handle(self, gesture: str, x: float, y: float, name: str, hint: str = "drag me") -> None:
        """Something to grab, by pointer, touch or arrow keys. `name` is read out, and `hint` stands beside it."""
        x, y = self.x.clip(x), self.y.clip(y)
        self.handles.append({"gesture": gesture, "x": float(x), "y": float(y), "name": name, "hint": hint})

    def pixel_centres(self, count: int) -> Array:
        """The centres of a count × count image's pixels, as rows of (x, y), bottom row first."""
        shares = (np.arange(count) + 0.5) / count
        x, y = self.x.low + shares * self.x.span, self.y.low + shares * self.y.span
        return np.column_stack([np.tile(x, count), np.repeat(y, count)])

    def _path(self, path: str, tag: str, under: bool, **style: Any) -> None:
        if path:
            layer = "between" if under else "above"
            self.shapes.append({"type": "path", "path": path, "layer": layer, "tag": tag, **style})

    def _through(self, x: ArrayLike, y: ArrayLike) -> str:
        """An SVG path. A JSON writer formats the numbers, being some twenty times as quick as Python."""
        middle, span = np.array([self.x.at(0.5), self.y.at(0.5)]), np.array([self.x.span, self.y.span])
        offsets = np.clip(np.column_stack([x, y]) - middle, -1e100, 1e100)
        out = np.abs(offsets / span)
        points = middle + offsets / np.maximum(np.maximum(out[:, :1], out[:, 1:]) / _FAR, 1)
        text = orjson.dumps(points.round(max(self.x.decimals, self.y.decimals)), option=orjson.OPT_SERIALIZE_NUMPY)
        pieces = (piece.strip(b"L") for piece in text[2:-2].replace(b"],[", b"L").split(b"null,null"))
        return b"".join(b"M" + piece for piece in pieces if piece).decode()


def level_lines(x: Array, y: Array, values: Array, levels: ArrayLike) -> Array:
    """The contours of a grid with a row for each y, as rows of (x, y) with NaN between the lines."""
    found: Any = contourpy.contour_generator(x, y, values, line_type="ChunkCombinedNan").multi_lines(levels)
    gap = np.full((1, 2), np.nan)
    return np.vstack([gap, *(part for ((line,),) in found if line is not None for part in (line, gap))])


def _plain(text: str) -> str:
    """Plotly reads tags in any text, and %{...} in hover templates."""
    return html.escape(text, quote=False).replace("%{", "%&#123;")
