"""An axis with a fixed range, so that nothing jumps during a drag."""

import html
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array
from scenes.kit import colours
from scenes.kit.words import power_of_ten


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] | None = None
    """Positions with their labels. None leaves them to Plotly, and () hides them."""
    grid: bool = False

    @classmethod
    def powers(cls, title: str, low: float, high: float) -> "Axis":
        """A logarithmic axis from 10^low to 10^high. Draw `log10` of the values on it."""
        every = math.ceil((high - low) / 7)
        powers = range(math.floor(high), math.ceil(low) - 1, -every)
        return cls(title, low, high, tuple((power, power_of_ten(power)) for power in powers), grid=True)

    @classmethod
    def around(cls, title: str, values: Array, margin: float = 0.07) -> "Axis":
        low, high = float(values.min()), float(values.max())
        pad = margin * (high - low) or 1.0
        return cls(title, low - pad, high + pad)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def decimals(self) -> int:
        """Enough to place a point within a small part of a pixel."""
        return 4 - math.floor(math.log10(abs(self.span)))

    def at(self, share: float) -> float:
        return self.low + share * self.span

    def clip(self, value: float) -> float:
        return sorted((self.low, value, self.high))[1]

    def points(self, count: int) -> Array:
        return np.linspace(self.low, self.high, count)

    def layout(self) -> dict[str, Any]:
        layout = {
            "title": {"text": html.escape(self.title, quote=False), "standoff": 6},
            "range": [float(self.low), float(self.high)],
            "type": "linear",
            "fixedrange": True,
            "showgrid": self.grid,
            "gridcolor": colours.GRID,
            "zeroline": False,
            "tickangle": 0,
            "showline": bool(self.title or self.ticks != ()),
            "mirror": True,
            "linecolor": colours.FAINT,
            "constrain": "domain",
        }
        if self.ticks is None:
            return layout | {"nticks": 7}
        labels = [html.escape(label, quote=False) for _, label in self.ticks]
        return layout | {"tickmode": "array", "tickvals": [float(at) for at, _ in self.ticks], "ticktext": labels}
