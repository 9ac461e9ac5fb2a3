"""A Newton step as numbers to check by hand."""

from collections.abc import Iterable

from core.irls import irls_step
from scenes.kit import colours
from scenes.kit.frame import Cell, Note, Sheet
from scenes.kit.words import figures, number
from scenes.newton.least_squares import NEWTON, followed
from scenes.newton.model import Guess, Settings, Walk


def short(value: float, decimals: int = 4) -> str:
    """Fixed decimals, unless they would hide a small value or sprawl over a large one."""
    return number(value, decimals) if abs(value) < 1e-15 or 1e-3 <= abs(value) < 1e3 else figures(value, 3)


def _line(name: str, values: Iterable[float], colour: str = colours.INK, bold: bool = False) -> list[Cell]:
    return [Cell(text, colour, bold) for text in (name, *(short(value, 6) for value in values))]


def numbers_view(s: Settings, walk: Walk, guess: Guess) -> tuple[list[Sheet], Note]:
    i, y = followed(s, walk), walk.design.y
    columns = guess.scores, guess.p, guess.p - y, guess.weights, guess.responses
    rows = [
        [
            Cell(f"{colours.GLYPHS[int(label)]} {hours:g}", colours.CLASS_TEXT[int(label)], row == i),
            *(Cell(text, bold=row == i) for text in (f"{label:g}", *(short(column[row]) for column in columns))),
        ]
        for row, (hours, label) in enumerate(zip(walk.hours, y, strict=True))
    ]
    (b, w), z, p = map(short, guess.here), short(guess.scores[i]), short(guess.p[i])
    worked = (
        f"Row {i + 1}, worked out:\n"
        f"z = b + wx = {b} + {w} × {walk.hours[i]:g} = {z}\n"
        f"p = σ(z) = {p}\ns = p(1 − p) = {short(guess.weights[i])}\n"
        f"u = z − (p − y)/s = {z} − ({short(guess.p[i] - y[i])})/{short(guess.weights[i])}"
        f" = {short(guess.responses[i])}"
    ).replace("+ −", "− ")
    heads = ["Hours x", "y", "Score z", "p", "p − y", "Weight s", "Target u"]
    each = Sheet(f"1. Each row, at guess {guess.index}", heads, rows, worked, width=1.1)

    lines = [
        _line(f"Guess {guess.index}", guess.here, bold=True),
        _line("Gradient g: mean of (p − y)·(1, x)", guess.gradient),
        _line("Hessian H, top: mean of s·(1, x)", guess.hessian[0]),
        _line("H, bottom: mean of s·x·(1, x)", guess.hessian[1]),
        _line("Step Δ, which solves HΔ = −g", guess.step),
        _line("Guess + Δ", guess.bottom, NEWTON, bold=True),
        _line("Least squares of u on x, weights s", irls_step(walk.objective.design, y, guess.here), NEWTON),
    ]
    if guess.share < 1:
        lines.append(_line(f"After halving: guess + {figures(guess.share)} Δ", guess.landing, bold=True))
    caption = "Two routes, one answer: Newton's step is a weighted least-squares fit."
    total = Sheet("2. Average over the rows, and solve", ["", "for b", "for w"], lines, caption)

    (h00, h01), (_, h11) = ([short(value, 6) for value in row] for row in guess.hessian)
    g0, g1 = (short(-value, 6) for value in guess.gradient)
    text = (
        f"Solve {h00} Δb + {h01} Δw = {g0} and {h01} Δb + {h11} Δw = {g1}. Apart from rounding, you should get "
        f"Δb = {short(guess.step[0], 3)} and Δw = {short(guess.step[1], 3)}."
    )
    return [each, total], Note("One step is two equations: check it by hand.", text)
