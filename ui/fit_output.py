"""What `logitlab fit` prints: a readable table, or one JSON object."""

import json
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from math import isfinite
from typing import Any

from analysis import api
from analysis.findings import counted, printable, quoted
from ui.fit_flags import FLAGS

_LEFT_OUT = ("identifier", "date", "empty", "unreadable", "constant", "redundant")


@dataclass(frozen=True)
class Report:
    analysis: api.Analysis
    table: api.Coefficients
    held_out: api.HeldOut | None

    @property
    def findings(self) -> tuple[api.Finding, ...]:
        return self.table.findings + self.analysis.findings


def gather(analysis: api.Analysis) -> Report:
    unseen = {row for finding in analysis.findings if finding.kind == "unseen_level" for row in finding.rows}
    scored = analysis.status == "converged" and analysis.rows_held_out > len(unseen)
    return Report(analysis, api.coefficients(analysis), api.held_out(analysis) if scored else None)


def as_json(report: Report) -> str:
    analysis, rows = report.analysis, report.table.rows
    outcome, model, reading = analysis.outcome, analysis.model, analysis.table.reading

    def by_term(figure: Callable[[api.Coefficient], Any]) -> dict[str, Any] | None:
        if all(figure(row) is None for row in rows):
            return None
        nested: dict[str, Any] = {}
        for row in rows:
            (nested if row.outcome_class is None else nested.setdefault(row.outcome_class, {}))[row.term] = figure(row)
        return nested

    missing = sorted(row for finding in report.findings if finding.kind == "missing_rows" for row in finding.rows)
    penalty = {"l1": model.l1, "l2": model.l2, "standardized": analysis.spec.standardize}
    result = {
        "status": analysis.status,
        "method": analysis.method,
        "target": outcome.target,
        "event": outcome.event,
        "classes": outcome.classes if outcome.kind in ("binary", "softmax") else None,
        "reference_class": None if model.fit.penalized else outcome.reference,
        "reference_levels": {feature.name: feature.reference for feature in analysis.features if feature.levels},
        "penalty": penalty if model.fit.penalized else None,
        "rows_used": analysis.rows_used,
        "coefficients": by_term(lambda row: row.estimate),
        "standard_errors": by_term(lambda row: row.standard_error),
        "wald_p": by_term(lambda row: row.wald_p),
        "likelihood_ratio_p": by_term(lambda row: row.likelihood_ratio_p),
        "intervals": by_term(lambda row: row.interval),
        "interval_methods": by_term(lambda row: row.interval_method),
        "interval_level": report.table.level,
        "odds_ratios": by_term(lambda row: row.odds_ratio),
        "fit": analysis.goodness and asdict(analysis.goodness),
        "held_out": report.held_out and {"rows": len(report.held_out.y), **report.held_out.measures},
        "dropped": [name for finding in report.findings if finding.kind in _LEFT_OUT for name in finding.columns],
        "dropped_rows": missing,
        "dropped_data_rows": [row - (reading.header_row or 0) for row in missing],
        "findings": [{"kind": f.kind, "message": f.message, "columns": f.columns} for f in report.findings],
        "read": asdict(reading) | {"types": {column.name: column.kind for column in analysis.table.columns}},
    }
    return json.dumps(_finite(result), indent=2)


def _finite(value: Any) -> Any:
    """JSON has no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def as_text(report: Report) -> str:
    analysis, rows = report.analysis, report.table.rows
    blocks = [_heading(analysis)]
    for label in dict.fromkeys(row.outcome_class for row in rows):
        against = "" if analysis.model.fit.penalized else f" against {analysis.outcome.reference}"
        title = [] if label is None else [f"{analysis.outcome.target} = {label}{against}"]
        blocks.append(title + _table([row for row in rows if row.outcome_class == label], report.table.level))
    sentences = list(dict.fromkeys(row.sentence for row in rows if row.sentence))
    blocks.append([line for sentence in sentences for line in _wrapped(sentence)] if len(sentences) <= 12 else [])
    blocks.append(_measures(report))
    blocks.append([line for finding in report.findings for line in _wrapped(_told(finding))])
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)


def _heading(analysis: api.Analysis) -> list[str]:
    outcome, reading = analysis.outcome, analysis.table.reading
    subject = {
        "binary": f"the event {outcome.label} (against {outcome.classes[0]})",
        "softmax": f"{outcome.target}, in {len(outcome.classes)} classes",
        "proportions": f"the proportion {outcome.target}",
        "counts": f"{outcome.target} out of {analysis.spec.trials}",
    }[outcome.kind]
    read = [
        reading.encoding or reading.format.capitalize(),
        reading.sheet and f"sheet {quoted(reading.sheet)}",
        reading.separator and f"{api.SEPARATORS.get(reading.separator, reading.separator)}-separated",
        reading.decimal and f"decimal {'point' if reading.decimal == '.' else 'comma'}",
        f"header in row {reading.header_row}" if reading.header_row else None,
    ]
    events = f", with {counted(outcome.cases(analysis.sample.train)[1], 'event')}" * (
        outcome.kind in ("binary", "counts")
    )
    references = ", ".join(f"{feature.name} = {feature.reference}" for feature in analysis.features if feature.levels)
    return [
        f"Logistic regression for {subject}",
        f"Status:     {analysis.status} ({analysis.method})",
        f"Rows used:  {analysis.rows_used:,} of {len(analysis.table.row_numbers):,}{events}",
        f"Read as:    {', '.join(filter(None, read))}",
        *([f"References: {references}"] if references else []),
    ]


def _table(rows: Sequence[api.Coefficient], level: float) -> list[str]:
    columns = {
        "term": [printable(row.term) for row in rows],
        "estimate": [_figure(row.estimate) for row in rows],
        "std. error": [_figure(row.standard_error) for row in rows],
        "p (Wald)": [_p(row.wald_p) for row in rows],
        "p (lik. ratio)": [_p(row.likelihood_ratio_p) for row in rows],
    }
    for method, short in ("profile likelihood", "profile"), ("Wald", "Wald"):
        ends = [row.interval if row.interval and row.interval_method == method else () for row in rows]
        columns[f"{level:.0%} interval ({short})"] = [" to ".join(map(_figure, pair)) for pair in ends]
    columns["odds ratio"] = [_figure(row.odds_ratio) for row in rows]
    shown = [[title, *cells] for title, cells in columns.items() if any(cells)]
    padded = [
        [(cell.rjust if j else cell.ljust)(max(map(len, cells))) for cell in cells] for j, cells in enumerate(shown)
    ]
    return ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.5g}"


def _p(value: float | None) -> str:
    return "" if value is None else "<1e-300" if value < 1e-300 else f"{value:.3g}"


def _measures(report: Report) -> list[str]:
    lines = []
    if fit := report.analysis.goodness:
        likelihood = {"Log-likelihood": fit.log_likelihood, "null": fit.null_log_likelihood, "deviance": fit.deviance}
        pseudo = {"McFadden": fit.mcfadden, "Cox-Snell": fit.cox_snell, "Nagelkerke": fit.nagelkerke, "Tjur": fit.tjur}
        lines += [_figures(likelihood | {"AIC": fit.aic, "BIC": fit.bic}, ",.2f"), f"Pseudo-R²: {_figures(pseudo)}"]
    if held_out := report.held_out:
        titles = {"log_loss": "log loss", "brier": "Brier score", "accuracy": "accuracy", "auc": "AUC"}
        measures = {titles[name]: value for name, value in held_out.measures.items()}
        lines.append(f"On {counted(len(held_out.y), 'held-out row')}: {_figures(measures)}")
    return lines


def _figures(figures: dict[str, float | None], form: str = ".3f") -> str:
    return ", ".join(f"{name} {value:{form}}" for name, value in figures.items() if value is not None)


def _told(finding: api.Finding) -> str:
    flag = f" ({FLAGS[finding.option]})" if finding.option else ""
    return f"{'Warning' if finding.serious else 'Note'}: {finding.message}{flag}"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 110, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
