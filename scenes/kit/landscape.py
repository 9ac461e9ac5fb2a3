"""A design's best weights, and the contours of its loss around them. All of it is cached."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from core import fit, logit, with_intercept
from core.arrays import Array
from core.probing import slice_minimum
from core.surface import profile_losses
from scenes.kit import weight_space
from scenes.kit.axis import Axis
from scenes.kit.data import Data
from scenes.kit.design import Design
from scenes.kit.plot import Plot
from scenes.kit.words import number


@lru_cache(256)
def best_weights(design: Design, l2: float = 0.0, l1: float = 0.0) -> Array | None:
    """The (b, w...) of least loss plus penalty, on the design's own columns. Separated rows have none."""
    if not design.data.fittable:
        return None
    best = fit(design.X, design.y, l2=l2, l1=l1, standardize=False)
    return best.parameters if best.status == "converged" else None


def true_weights(data: Data) -> Array | None:
    """The (b, w₁, w₂) behind simulated data, if its true log-odds are a plane."""
    if data.truth is None:
        return None
    places = np.array([[0, 0], [0.01, 0], [0, 0.01], [0.07, -0.05]])
    z = logit(data.truth(places))
    if not np.isfinite(z).all():
        return None
    slopes = (z[1:3] - z[0]) / 0.01
    return np.append(z[0], slopes) if abs(z[0] + places[3] @ slopes - z[3]) < 1e-7 else None


@lru_cache(128)
def surface_of(design: Design) -> weight_space.Surface:
    """The unpenalized loss of a design of degree 1, with the best b at each point."""
    units = design.X.std(axis=0) if design.data.real else 1.0
    unit = " (standardized)" if design.standardize else ""
    first, second = (f"{w}: weight of {name}{unit}" for w, name in zip(("w₁", "w₂"), design.data.names, strict=True))
    axes = weight_space.window(design.X, design.y, (first, second), units)
    return weight_space.profile_surface(design.X, design.y, axes)


@lru_cache(128)
def landscape(design: Design, l2: float = 0.0, l1: float = 0.0) -> Plot:
    """Its contours with the penalty added and the minimum marked. Draw on a `copy`."""
    objective, surface = design.objective(l2, l1), surface_of(design)
    title = "Loss + penalty" if objective.penalized else "Loss"
    surface = surface.plus(objective.penalty(with_intercept(surface.points)))
    equal = design.standardize or not design.data.real
    plot = weight_space.contour_plot(f"{title}, with the best b at each point", surface, equal=equal)
    if (best := best_weights(design, l2, l1)) is not None:
        weight_space.show_minimum(plot, best[1], best[2])

    def height(x: float, y: float) -> str:
        at = np.array([[x, y]])
        loss = profile_losses(design.X, design.y, at) + objective.penalty(with_intercept(at))
        return f"{title} = {number(loss[0], 3)}"

    plot.hover = height
    return plot


def losses_at(design: Design, b: float | None, slopes: Array) -> Array:
    """The loss at each row of (w₁, w₂), with that intercept. With None, each row gets its own best one."""
    if b is None:
        return profile_losses(design.X, design.y, slopes)
    return design.objective().loss(with_intercept(slopes) * [b, 1, 1])


@lru_cache(128)
def bottom(design: Design, b: float | None) -> Array | None:
    """The (b, w₁, w₂) at which `losses_at` is least. Separated rows have none."""
    best = best_weights(design)
    return best if b is None or best is None else slice_minimum(design.objective(), b)


@lru_cache(64)
def contours_over(design: Design, x: Axis, y: Axis, b: float | None) -> Plot:
    """The contours of `losses_at` on given axes, with nothing marked. Draw on a `copy`."""
    count = 41 if b is None and len(design.y) <= 300 else 27
    surface = weight_space.Surface.of(x, y, lambda slopes: losses_at(design, b, slopes), count)
    title = "Loss, with the best b at each point" if b is None else f"Loss: a slice at b = {number(b)}"
    plot = weight_space.contour_plot(title, surface, equal=True)
    plot.hover = lambda *at: f"Loss = {number(losses_at(design, b, np.array([at]))[0], 3)}"
    return plot


def whole_model_contours(loss: Callable[[Array], Array], w: Axis, b: Axis, name: str = "Loss") -> Plot:
    """With one feature, a plane holds every model: w across, and b up. `loss` takes rows of (b, w)."""
    surface = weight_space.Surface.of(w, b, lambda at: loss(at[:, ::-1]), 71)
    plot = weight_space.contour_plot(f"{name} for every w and b", surface)
    plot.hover = lambda *at: f"{name} = {number(loss(np.array([at[::-1]]))[0], 3)}"
    return plot
