"""The penalty as a prior belief about a weight, and its strength in other people's notation."""

import numpy as np

from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.landscape import best_weights
from scenes.kit.penalty import penalized_fit
from scenes.kit.plot import Plot
from scenes.kit.words import figures, listed, number
from scenes.regularization.model import COLOURS, L1_SHARES, SEPARATED, Settings, design_for, prepare, sklearn_c

PRIORS = {"l2": "Gaussian", "l1": "Laplace", "mix": "Gaussian × Laplace"}


def draw_prior(s: Settings) -> Frame:
    design, model = design_for(s), prepare(s)
    best, n, settled = best_weights(design), len(design.y), model.status == "converged"
    readouts = [
        Readout("No penalty (MLE): w", "none" if best is None else listed(best[1:])),
        Readout("This penalty (MAP): w", listed(model.coef) if settled else "none", COLOURS[s.penalty]),
        Readout("scikit-learn's default, C = 1: w", listed(penalized_fit(design, 1 / n).coef)),
        Readout("This penalty's C", figures(sklearn_c(s)), width=0.7),
    ]
    text = (
        "The prior is a belief about a weight before any data. Times the likelihood it gives the posterior, whose peak "
        "(the MAP) is the penalized fit. "
        + ("This prior's sharp point can hold that peak at exactly 0." if s.l1 else "A larger λ is a narrower prior.")
    )
    note = Note(f"This penalty is a {PRIORS[s.penalty]} prior.", text)
    if not s.strength:
        note = Note("No penalty is a flat prior.", "The posterior is then the likelihood, and the MAP is the MLE.")
    return Frame([_beliefs(s), _notations(s, n)], readouts, note if settled else SEPARATED)


def _beliefs(s: Settings) -> Plot:
    design, fitted, colour = design_for(s), prepare(s).parameters, COLOURS[s.penalty]
    n, free = len(design.y), penalized_fit(design, 0.001).coef[1]
    reach = float(np.ceil(2.6 * abs(free) + 0.8) / 2)
    title = f"w₂: {design.data.names[1]}" + " (standardized)" * design.standardize
    x = Axis(title, *sorted(np.copysign(reach, free) * np.array([-0.6, 1.2])))
    plot = Plot("Prior × likelihood = posterior", x, Axis("Density, as a share of its peak", 0, 1.22, ()))
    plot.key = [("b and w₁ are held at the fit", colours.MUTED)]
    w = np.unique([*x.points(161), 0, x.clip(fitted[2])])

    def curve(minus_log: Array) -> Array:
        return np.exp(n * (minus_log.min() - minus_log))

    loss = design.objective().loss(np.column_stack([np.tile(fitted[:2], (len(w), 1)), w]))
    penalty = s.l2 * w**2 / 2 + s.l1 * np.abs(w)
    plot.band(w, 0, curve(penalty), colour, 0.15)
    plot.line(w, curve(penalty), colour, 2, tag="prior")
    plot.line(w, curve(loss), colours.MUTED, 2, dash="dash", tag="likelihood")
    plot.line(w, curve(loss + penalty), colours.INK, 2.8, tag="posterior")
    plot.label(0, 1.03, f"{PRIORS[s.penalty]} prior", colour, "left" if free > 0 else "right")
    plot.label(w[loss.argmin()], 1.03, "likelihood", colours.MUTED, "right" if free > 0 else "left")
    plot.segments(fitted[2], 0, fitted[2], 1.1, colours.INK, 1, tag="map")
    plot.label(fitted[2], 1.09, f"posterior: MAP at {number(fitted[2])}")
    plot.alt = f"A {PRIORS[s.penalty]} prior, the likelihood, and their product, which peaks at {number(fitted[2])}."
    return plot


def _notations(s: Settings, n: int) -> Sheet:
    def told(value: float, name: str = "λ") -> str:
        return f"{name} = {figures(value)}"

    share, c = L1_SHARES[s.penalty], sklearn_c(s)
    term = {"l2": "(λ/2)‖w‖²", "l1": "λ‖w‖₁", "mix": "(λ/4)‖w‖² + (λ/2)‖w‖₁"}[s.penalty]
    rows: list[list[str | Cell]] = [[f"Here: mean loss + {term}", Cell(told(s.strength), COLOURS[s.penalty], True)]]
    if not share:
        rows.append(["Mean loss + λ‖w‖²", told(s.strength / 2)])
    rows.append([f"Summed loss + {term}", told(n * s.strength)])
    if not share:
        rows += [["Summed loss + λ‖w‖²", told(n * s.strength / 2)], ["Gaussian prior", told(c**0.5, "sd")]]
    if share == 1:
        rows.append(["Laplace prior", told(c, "scale")])
    rows += [
        [f"scikit-learn, l1_ratio = {share:g}", told(c, "C")],
        [f"glmnet, alpha = {share:g}", told(s.strength, "lambda")],
    ]
    caption = (
        f"There are n = {n} training rows. Left alone, scikit-learn uses L2 with C = 1, which is λ = "
        f"{figures(1 / n, 2)} here. For the MLE, give it C = ∞ and a tight tolerance."
    )
    if s.intercept:
        caption = "scikit-learn's default solver and glmnet leave b free, so they will not match this fit."
    return Sheet("One fit, written in several ways", ["Who writes it", "Its strength"], rows, caption)
