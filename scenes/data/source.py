"""A table that has been read, and what a visitor's choices come to for it."""

import io
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from analysis import api, bundled
from analysis.numerals import NA_LIKE
from analysis.packed import PARQUET, ZIP, measure_workbook
from scenes.data.settings import Choices
from scenes.kit.words import count

MOST_LEVELS = 1000
MOST_VALUES = 50
"""A numeric column with more values than this is not offered as a category."""
OPENINGS = {
    "penguins": ("sex", ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "species")),
    "wdbc": ("diagnosis", ("mean_radius", "mean_texture", "mean_smoothness", "mean_concavity", "mean_symmetry")),
    "iris": ("species", ("sepal_length_cm",)),
    "anes96": ("vote", ("selfLR", "PID", "ClinLR", "DoleLR", "age", "educ")),
    "randhie": ("hlthp", ("disea", "mdvis", "physlm", "lncoins")),
    "challenger": ("any_distress", ("temperature_f",)),
}
"""The target and the features with which each bundled set opens."""


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """`name` is that of a bundled set, and empty for an upload."""

    title: str
    table: api.Table
    name: str = ""
    _levels: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def credit(self) -> str:
        return bundled.BUNDLED[self.name].credit if self.name else ""

    @cached_property
    def columns(self) -> dict[str, api.Column]:
        return {column.name: column for column in self.table.columns}

    @cached_property
    def gaps(self) -> dict[str, int]:
        return {name: int(np.count_nonzero(column.missing)) for name, column in self.columns.items()}

    @cached_property
    def opening(self) -> tuple[str, tuple[str, ...] | None]:
        if self.name and OPENINGS[self.name][0] in self.columns:
            return OPENINGS[self.name]
        return api.default_spec(self.table).target, None

    @property
    def size(self) -> int:
        """Its bytes in memory."""
        columns = self.table.columns
        words = sum(80 * len(column.levels) + sum(map(len, column.levels)) for column in columns)
        return self.table.row_numbers.nbytes + sum(column.values.nbytes + 1000 for column in columns) + words

    def levels(self, name: str) -> tuple[str, ...]:
        """The values that could be an event or a reference level. A measurement has none."""
        if name not in self._levels:
            column = self.columns[name]
            number = column.kind == "number"
            few = not number or all(len(np.unique(column.values[:rows])) <= MOST_VALUES for rows in (2000, None))
            self._levels[name] = column.as_category().levels[:MOST_LEVELS] if few else ()
        return self._levels[name]

    def outcomes(self, name: str) -> tuple[str, ...]:
        """The column's levels when it is the target, in which NA is missing."""
        kept = self.table.options.na_missing is False
        return tuple(level for level in self.levels(name) if kept or level.lower() not in NA_LIKE)

    def kind(self, name: str) -> str:
        column = self.columns[name]
        if column.identifier or column.problem:
            return "identifier" if column.identifier else "unclear"
        if column.kind == "category":
            return f"category, {count(len(column.levels), 'level')}"
        return column.kind + (f" ({column.unit})" if column.unit else "")


def read_options(choices: Choices) -> api.ReadOptions:
    return api.ReadOptions(
        encoding=None if choices.encoding == "auto" else choices.encoding,
        separator={name: mark for mark, name in api.SEPARATORS.items()}.get(choices.separator),
        decimal={"point": ".", "comma": ","}.get(choices.decimal),
        header_row=None if choices.header < 0 else choices.header,
        sheet=choices.sheet or None,
        types=choices.types,
        na_missing={"missing": True, "level": False}.get(choices.na),
        missing=choices.missing or (),
        match_case=choices.capitals,
    )


def read(content: bytes | str, options: api.ReadOptions) -> api.Table:
    """A type that was set for a column which this reading does not have is passed over, and not forgotten."""
    try:
        return api.read(content, options)
    except api.Unusable as fault:
        if fault.option != "types":
            raise
    names = api.read(content, replace(options, types=())).names
    return api.read(content, replace(options, types=tuple(pair for pair in options.types if pair[0] in names)))


@lru_cache(48)  # as many as the shared fits, which keep their sources alive anyway
def bundled_source(name: str, options: api.ReadOptions) -> Source:
    return Source(bundled.BUNDLED[name].title, read((bundled.FOLDER / f"{name}.csv").read_bytes(), options), name)


def reading_memory(content: bytes | str) -> int:
    """About the most bytes that reading a file takes. What is wrong with a damaged one is for `read` to say."""
    with suppress(zipfile.BadZipFile, zlib.error, pa.ArrowException, EOFError, OSError, RuntimeError, ValueError):
        if isinstance(content, bytes) and content.startswith(ZIP):
            archive = zipfile.ZipFile(io.BytesIO(content))
            unpacked = sum(part.file_size for part in archive.infolist())
            # A small workbook is quick to measure, and may still span millions of empty cells.
            return max(4 * unpacked, 50 * measure_workbook(archive) if unpacked < 2**22 else 0)
        if isinstance(content, bytes) and content.startswith(PARQUET):
            shape = pyarrow.parquet.read_metadata(pa.BufferReader(content))
            return max(8 * len(content), 40 * shape.num_rows * shape.num_columns)
    return 8 * len(content)


def spec_of(source: Source, choices: Choices) -> api.Spec:
    """The choices that apply to this table, with its defaults for the rest."""
    columns, (first_target, first_features) = source.columns, source.opening
    target = choices.target if choices.target in columns else first_target
    counted = columns[target].kind == "number"
    trials = choices.trials if counted and choices.trials in columns and choices.trials != target else None
    split = choices.split if choices.split in columns and choices.split not in (target, trials) else None
    named = choices.target in ("", target) and not trials and choices.event in source.outcomes(target)
    spec = api.Spec(target, choices.event if named else None, trials=trials, split=split)
    wanted = choices.features
    if wanted is None or (wanted and not columns.keys() & set(wanted)):
        wanted = first_features or api.default_features(source.table, spec)[0]
    features = tuple(name for name in dict.fromkeys(wanted) if name in columns and name not in (target, trials, split))
    softmax = not named and not trials and len(source.outcomes(target)) > 2
    levelled = {*features, *[target] * softmax}
    l1, l2 = (choices.method in (name, "both") for name in ("l1", "l2"))
    return replace(
        spec,
        features=features,
        references=tuple((c, level) for c, level in choices.references if c in levelled and level in source.levels(c)),
        l1=0.0 if not l1 else "cv" if choices.tuned else choices.l1,
        l2=0.0 if not l2 else "cv" if choices.tuned else choices.l2,
        standardize=choices.standardize if l1 or l2 else None,
        firth=choices.method == "firth",
        balanced=choices.balanced,
        degree=choices.degree,
        interactions=tuple((a, b) for a, b in choices.interactions if a in features and b in features),
        test_share=0.0 if split else choices.holdout / 100,
        test_value=choices.test if split and choices.test in source.levels(split) else None,
        folds=choices.folds,
        seed=choices.seed,
    )


def strangers(source: Source, choices: Choices) -> list[str]:
    """The choices that name a column or a level which the table does not have."""
    target = spec_of(source, choices).target
    faults = {name: getattr(choices, name) not in ("", *source.columns) for name in ("target", "trials", "split")} | {
        "event": choices.event not in ("", *source.outcomes(target)),
        "features": not source.columns.keys() >= set(choices.features or ()),
        "references": any(c not in source.columns or level not in source.levels(c) for c, level in choices.references),
        "interactions": not source.columns.keys() >= {name for pair in choices.interactions for name in pair},
    }
    return [name for name, fault in faults.items() if fault]
