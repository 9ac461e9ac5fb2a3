"""The readouts and the note that stand under most views: what was fitted, to what, and what was left out."""

from analysis.findings import listed
from scenes.data.result import Result, pressing
from scenes.kit import colours
from scenes.kit.frame import Note, Readout
from scenes.kit.words import MISSING, count, number

_HEADLINES = {"separation": "No best fit.", "unfinished": "Not finished."}
_WHY = {
    "identifier": "an identifier",
    "date": "dates",
    "empty": "empty",
    "constant": "constant",
    "redundant": "redundant",
    "unreadable": "unclear",
}


def short(text: str, most: int = 26) -> str:
    """Cut in the middle, since a term's level is at its end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[most // 2 - most + 1 :]}"


def event_readout(result: Result, k: int) -> Readout:
    kind = result.analysis.outcome.kind
    label = {"counts": "Event, out of trials", "proportions": "Proportion", "softmax": "Class"}.get(kind, "Event")
    return Readout(label, result.event(k), colours.CLASS_TEXT[1], 1.7)


def readouts(result: Result, k: int) -> list[Readout]:
    analysis, fit = result.analysis, result.analysis.goodness
    method = analysis.method.replace(" with balanced class weights", ", weighted")
    return [
        event_readout(result, k),
        Readout("Method", method[0].upper() + method[1:], width=1.7),
        Readout("Rows fitted", f"{analysis.rows_used:,} of {len(analysis.table.row_numbers):,}", width=1.5),
        Readout("Events", f"{result.cases[k]:,.0f} ({result.cases[k] / result.cases.sum():.0%})", width=1.2),
        Readout("McFadden's R²", number(fit.mcfadden, 3) if fit else MISSING),
    ]


def note(result: Result) -> Note:
    """The most pressing finding, or else what was left out."""
    findings = result.findings
    if findings and pressing(first := findings[0]):
        return Note(_HEADLINES.get(first.kind, "Take care."), first.message, "warn")
    gaps = sum(len(finding.rows) for finding in findings if finding.kind == "missing_rows")
    parts = [f"{count(gaps, 'row')} with missing values"] * bool(gaps)
    parts += [f"{short(name)} ({_WHY[each.kind]})" for each in findings if each.kind in _WHY for name in each.columns]
    held = result.analysis.rows_held_out
    text = f"Left out: {listed(parts, len(parts), 4)}." if parts else "No row was left out."
    text += f" Held out for testing: {count(held, 'row')}." * bool(held)
    if result.analysis.model.fit.penalized:
        model = result.analysis.model
        strengths = " and ".join(f"{name} = {v:.3g}" for name, v in (("L1", model.l1), ("L2", model.l2)) if v)
        text += f" With a penalty ({strengths}), tests and intervals do not hold, so there are none."
    return Note("Fitted.", text, "good")
