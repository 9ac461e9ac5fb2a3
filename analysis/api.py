"""From a user's file to an explained model: all that the page and the command need.

    table = read(data, ReadOptions(decimal=","))     # bytes, or pasted text; table.reading, .columns, .preview()
    spec = default_spec(table)                       # or Spec("cured", event="yes", features=("dose", "arm"))
    analysis = analyse(table, spec)                  # .status, .outcome.label, .findings, .goodness, .features
    coefficients(analysis).rows                      # tests, intervals, odds ratios and their sentences
    effect(analysis, "dose")                         # a curve with its band
    predict(analysis, {"dose": 3, "arm": "low"})     # a case, or a grid
    honest = held_out(analysis)                      # for calibration, ROC and thresholds
    influential_rows(analysis)
    predictions_csv(analysis, honest)

Nothing here writes to disk or to a log, or keeps anything between calls. `Table` and `Spec` are hashable, so together
they are an exact key for a cache. Input that cannot be used raises `Unusable`, and nothing else. Names, levels,
messages and sentences hold the user's text as it is: escape them wherever they are shown.
"""

from analysis.coefficients import Coefficient, Coefficients, coefficients
from analysis.delimited import SEPARATORS
from analysis.findings import Finding, Unusable
from analysis.judging import HeldOut, InfluentialRow, held_out, influential_rows
from analysis.outcome import Outcome
from analysis.predicting import Prediction, axis, effect, predict
from analysis.predictions_csv import predictions_csv
from analysis.reading import read
from analysis.result import Analysis, analyse
from analysis.spec import Spec, default_features, default_spec
from analysis.table import Column, Reading, ReadOptions, Table
from analysis.terms import Feature, Term

__all__ = [
    "SEPARATORS",
    "Analysis",
    "Coefficient",
    "Coefficients",
    "Column",
    "Feature",
    "Finding",
    "HeldOut",
    "InfluentialRow",
    "Outcome",
    "Prediction",
    "ReadOptions",
    "Reading",
    "Spec",
    "Table",
    "Term",
    "Unusable",
    "analyse",
    "axis",
    "coefficients",
    "default_features",
    "default_spec",
    "effect",
    "held_out",
    "influential_rows",
    "predict",
    "predictions_csv",
    "read",
]
