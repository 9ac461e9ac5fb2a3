"""The flags of `logitlab fit`. Each is stored under the name of its field in `Spec` or `ReadOptions`."""

import argparse
from typing import Any, NoReturn

from analysis.findings import Unusable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Unusable(f"{message[0].upper()}{message[1:]}. See `logitlab fit --help`.")


def strength(text: str) -> float | str:
    return text if text == "cv" else float(text)


def _flag(name: str, metavar: str | None, text: str, **more: Any) -> tuple[str, dict[str, Any]]:
    return name, {"help": text, **({"metavar": metavar} if metavar else {"action": "store_true"}), **more}


_EITHER = argparse.BooleanOptionalAction
_GROUPS = {
    "the model": {
        "target": _flag("--target", "COL", "the column to predict", required=True),
        "event": _flag("--event", "VALUE", "the target's value whose probability is modelled"),
        "features": _flag("--features", "A,B,...", "by default, all other columns but identifiers and dates"),
        "references": _flag(
            "--reference",
            "COL=LEVEL",
            "a reference level, which makes a numeric feature a category; or the target's reference class",
            action="append",
        ),
        "trials": _flag("--trials", "COL", "the target holds counts or proportions out of this column"),
        "l2": _flag("--l2", "X", "add X/2 times the sum of squared slopes to the mean log loss; or cv", type=strength),
        "l1": _flag("--l1", "X", "add X times the sum of absolute slopes; cv cross-validates X", type=strength),
        "standardize": _flag(
            "--standardize",
            None,
            "penalize standardized terms, not the coefficients in the file's units (the default only with cv)",
            action=_EITHER,
        ),
        "firth": _flag("--firth", None, "Firth's bias reduction, which is finite on separated data"),
        "balanced": _flag("--balanced", None, "weigh the classes equally"),
        "degree": _flag("--degree", "N", "powers of the numeric features up to N", type=int),
        "interactions": _flag("--interaction", "A,B", "the product of two features", action="append"),
        "test_share": _flag("--test-share", "X", "hold out this share of the rows, and score them", type=float),
        "split": _flag("--split", "COL", 'hold out the rows that have "test" in this column'),
        "test_value": _flag("--test-value", "VALUE", "the split column's mark for a held-out row"),
        "folds": _flag("--folds", "N", "for cross-validation (default 5)", type=int),
        "seed": _flag("--seed", "N", "for the folds and the held-out share (default 0)", type=int),
    },
    "reading the file (each is worked out unless given)": {
        "encoding": _flag("--encoding", "NAME", "such as utf-8 or cp1252"),
        "separator": _flag("--separator", "CHAR", "a character, or comma, semicolon, tab, bar or space"),
        "decimal": _flag("--decimal", "MARK", ". or , (or point or comma)"),
        "header_row": _flag("--header-row", "N", "the row of column names, from 1; 0 for none", type=int),
        "sheet": _flag("--sheet", "NAME", "a workbook's sheet"),
        "types": _flag("--type", "COL=TYPE", "number or category", action="append"),
        "na_missing": _flag("--na-missing", None, "whether NA is missing in text columns", action=_EITHER),
        "missing": _flag("--missing", "VALUE", "one more value that means missing", action="append"),
        "match_case": _flag("--match-case", None, "keep Aa and AA apart"),
    },
    "output": {"json": _flag("--json", None, "print one JSON object")},
}
FLAGS = {field: name for group in _GROUPS.values() for field, (name, _) in group.items()}


def parse(arguments: list[str]) -> dict[str, Any]:
    """The flags that were given."""
    parser = _Parser(
        prog="logitlab fit",
        usage="logitlab fit FILE --target COL [OPTIONS]",
        description="Fit a logistic regression. Exits 0 with any verdict, and 2 for input that it cannot use.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV, Excel or Parquet file, or - for standard input")
    for title, flags in _GROUPS.items():
        group = parser.add_argument_group(title)
        for field, (name, settings) in flags.items():
            group.add_argument(name, dest=field, **settings)
    return vars(parser.parse_args(arguments))
