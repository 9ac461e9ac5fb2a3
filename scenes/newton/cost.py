"""What one step costs, in multiplications, as the data grows."""

import math
from typing import Any

import numpy as np

from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.words import figures, number
from scenes.newton.landscape import DESCENT, NEWTON
from scenes.newton.model import Settings


def work(n: int, d: Any) -> tuple[Any, Any, Any]:
    """The leading terms for the gradient, the Hessian, and solving by elimination."""
    return 2.0 * n * d, 1.0 * n * d**2, d**3 / 3


def ratio(n: int, d: int) -> float:
    """How many gradient steps cost as much as one Newton step."""
    return sum(work(n, d)) / work(n, d)[0]


def draw(s: Settings) -> Frame:
    plot = Plot(
        f"The cost of one step, on {s.n:,} rows",
        Axis.powers("Columns d", 0.2, 5.1),
        Axis.powers("Multiplications", 1, 17),
    )
    powers, at = plot.x.points(50), math.log10(s.d)
    curves, (gradient, hessian, solving) = work(s.n, 10**powers), work(s.n, s.d)
    total = gradient + hessian + solving
    plot.line(powers, np.log10(curves[0]), DESCENT, 2.5, tag="descent")
    plot.line(powers, np.log10(sum(curves)), NEWTON, 2.5, tag="newton")
    plot.segments(at, math.log10(gradient), at, math.log10(total), colours.MUTED, 1.2, dash="dot")
    plot.marker(at, math.log10(gradient), DESCENT)
    plot.label(powers[29], math.log10(curves[0][29]) - 0.8, "gradient descent", DESCENT, "right", backed=False)
    plot.label(powers[38], math.log10(np.sum(curves, axis=0)[38]) + 0.6, "Newton", NEWTON, "left", backed=False)
    plot.handle("columns", at, math.log10(total), "The number of columns", "")
    plot.key = [("Both axes are logarithmic", colours.MUTED)]
    plot.alt = f"With {s.d:,} columns, a Newton step costs as much as {figures(ratio(s.n, s.d))} gradient steps."
    rows: list[list[str | Cell]] = [
        ["Scores and gradient", "2·n·d", figures(gradient)],
        ["Hessian XᵀSX", "n·d²", figures(hessian)],
        ["Solving HΔ = −g", "d³/3", figures(solving)],
        [Cell(text, NEWTON, True) for text in ("One Newton step", "O(nd² + d³)", figures(total))],
        [Cell(text, DESCENT, True) for text in ("One gradient step", "O(nd)", figures(gradient))],
    ]
    caption = "Each of the Hessian's d × d entries is a sum over the n rows. S is the diagonal of row weights."
    sheet = Sheet(f"Where the work goes, with d = {s.d:,}", ["Part", "About", "Multiplications"], rows, caption)
    readouts = [
        Readout("Gradient steps for the price of one Newton step", number(ratio(s.n, s.d), 0), width=1.5),
        Readout("Numbers in the Hessian", f"{s.d**2:,}"),
        Readout("Its size in memory", f"{figures(8 * s.d**2 / 1e6, 2)} MB"),
    ]
    text = (
        "With few columns, Newton's handful of steps is a bargain. With many thousands, the Hessian is too costly to "
        "build or even to store, and L-BFGS or SGD take over."
    )
    return Frame([plot, sheet], readouts, Note("Newton takes few steps, but costly ones.", text))
