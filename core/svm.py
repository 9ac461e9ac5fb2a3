"""The linear support vector machine: the line with the widest margin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask
from .predictions import finite_rows, labelled_rows

_TOUCHING = 1e-6  # on columns of unit spread, classes that come closer than this have no clear gap


@dataclass(frozen=True)
class Machine:
    """A score, and no probability. `support` marks the rows on or inside the margin: no other row moves the line."""

    intercept: float
    coef: Array
    support: Mask

    @property
    def margin(self) -> float:
        """The distance from the line to where the score is ±1: infinite if the best w is zero."""
        return 1 / float(np.linalg.norm(self.coef)) if self.coef.any() else np.inf

    def scores(self, X: ArrayLike) -> Array:
        return finite_rows(X, len(self.coef)) @ self.coef + self.intercept


def linear_svm(X: ArrayLike, y: ArrayLike, C: float = 1.0) -> Machine:
    """Minimize ½‖w‖² + C·Σ max(0, 1 − t·score), where t = ±1 is the label. An infinite C gives the hard margin."""
    X, labels, classes = labelled_rows(X, y)
    if classes != 2:
        raise ValueError(f"The support vector machine takes two classes, but y holds {classes}.")
    if not C > 0:
        raise ValueError(f"C must be positive, not {C}.")
    t, centre = 2.0 * labels - 1, X.mean(axis=0)
    X = X - centre
    # One unit for all columns keeps the geometry, and only rescales C.
    unit = float(np.sqrt(np.mean(X**2))) or 1.0
    if np.isinf(C):
        w = _widest_gap(X[labels == 1] / unit, X[labels == 0] / unit) / unit
    else:
        w = _interior_point(t * np.vstack([np.ones(len(X)), X.T / unit]), C * unit**2)[1:] / unit
    z = X @ w
    if np.abs(z).max() < 1e-7 < C * unit**2:
        w, z = np.zeros_like(w), np.zeros_like(z)
    # Given w, the best b is a quantile of the hinges' corners. Where a whole range ties, take its middle.
    events = int(labels.sum())
    b = float(np.sort(t - z)[events - 1 : events + 1].mean())
    margins = t * (z + b)
    if np.isinf(C) and margins.min() < 1 - 1e-4:
        raise ValueError(
            "No line separates these classes by a clear gap, so there is no hard margin. Use a finite C, or "
            "standardize columns of very unequal scale."
        )
    return Machine(b - float(centre @ w), w, margins < 1 + 1e-6)


def _widest_gap(events: Array, others: Array) -> Array:
    """The hard margin's w, or zeros if there is none. It lies along the shortest line between the classes' hulls.

    Wolfe's method keeps that line as a mix of a few lines from an other to an event. It adds the line that reaches
    least far along the mix, finds the shortest mix of those it holds, and drops any line whose share runs out.
    """
    lines, shares = events[:1] - others[:1], np.ones(1)
    gap, before = lines[0], np.inf
    while _TOUCHING**2 < (square := gap.dot(gap)) < before:
        line, before = events[events.dot(gap).argmin()] - others[others.dot(gap).argmax()], square
        if line.dot(gap) > square * (1 - 1e-10):
            break
        lines, shares = np.concatenate([lines, line[None]]), np.append(shares, 0.0)
        while True:
            rest = np.linalg.lstsq((lines[0] - lines[1:]).T, lines[0])[0]
            best = np.append(1 - rest.sum(), rest)
            if best.min() >= 0:
                break
            reach = np.divide(shares, shares - best, out=np.full(len(best), np.inf), where=best < 0)
            kept = np.arange(len(best)) != reach.argmin()
            lines, shares = lines[kept], np.maximum(shares + reach.min() * (best - shares), 0.0)[kept]
        shares, gap = best, best.dot(lines)
    # Each line that is left rises from a score of -1 to +1. Solving for that keeps more digits than the gap has.
    return np.linalg.lstsq(lines, np.full(len(lines), 2.0))[0] if square > _TOUCHING**2 else 0 * gap


def _interior_point(A: Array, C: float) -> Array:
    """Mehrotra's method for [b, w], where `[b, w] @ A` is the rows' margins. A step costs as much as one of IRLS.

    Each row has a surplus s and a shortfall ξ, with margin = 1 + s − ξ, and prices α and ν = C − α for them. At the
    optimum α·s = ν·ξ = 0; Newton's method drives those products down together, keeping all four positive.
    """
    size, n = A.shape
    R = np.diag(np.arange(size) > 0).astype(float)
    theta, state = np.zeros(size), np.ones((4, n))
    slack, price = state[:2], state[2:]
    s, xi, alpha, _ = state
    xi[:], price[:] = 2.0, C / 2

    def direction(target: Array) -> tuple[Array, Array, float]:
        """The Newton step that changes the products by `target`, and how much of it keeps all four positive."""
        u = target / price
        g = u[0] - u[1] - primal
        d_theta = np.linalg.solve(H, AD @ g - dual)
        d_alpha = D * (g - d_theta @ A)
        change = np.array([u[0] - ratio[0] * d_alpha, u[1] + ratio[1] * d_alpha, d_alpha, -d_alpha])
        return d_theta, change, 1 / max(1.0, -(change / state).min() / 0.995)

    for _ in range(200):
        products = slack * price
        gap, primal, dual = products.sum(), theta @ A + xi - s - 1, R @ theta - A @ alpha
        if gap < 1e-12 * alpha.sum():
            break
        ratio = slack / price
        D = 1 / (ratio[0] + ratio[1])
        AD = A * D
        H = R + AD @ A.T
        # Near the end, the rows on the margin outweigh the rest so far that rounding could make H singular.
        H.flat[:: size + 1] *= 1 + 1e-15
        _, trial, length = direction(-products)
        ahead = state + length * trial
        aim = (np.vdot(ahead[:2], ahead[2:]) / gap) ** 3 * gap / (2 * n)
        d_theta, change, length = direction(aim - products - length * trial[:2] * trial[2:])
        theta += length * d_theta
        state += length * change
    else:
        raise ValueError("The support vector machine did not settle. Standardize the columns, or lower C.")
    return theta
