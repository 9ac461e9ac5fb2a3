"""Stratified splits: every part gets its fair share of every class."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices
from .inputs import Table, read_table
from .solvers import Random


def stratified_split(y: ArrayLike, test_share: float, rng: Random) -> tuple[Indices, Indices]:
    """The positions of the training rows and of the test rows. Every class keeps a row for training."""
    if not 0 < test_share < 1:
        raise ValueError(f"test_share must lie strictly between 0 and 1, not {test_share}.")
    table = _labels(y)
    order = _by_class(table, rng)
    held_out = np.empty(len(order), dtype=bool)
    held_out[order] = np.diff(np.floor(np.arange(len(order) + 1) * test_share + 0.5)) > 0
    for members in _members(table):
        if not (members & ~held_out).any():
            held_out[order[members[order].argmax()]] = False
    if not held_out.any():
        raise ValueError(f"{len(order)} rows are too few to hold out a share of {test_share:g}.")
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def stratified_folds(y: ArrayLike, folds: int, rng: Random) -> Indices:
    """Each row's fold, from 0 to folds − 1."""
    return deal(_labels(y), folds, rng)


def deal(table: Table, folds: int, rng: Random) -> Indices:
    """Sort the table's rows by class and deal them out like cards."""
    if folds < 2:
        raise ValueError(f"folds must be at least 2, not {folds}.")
    for label, count in zip(table.classes, np.count_nonzero(_members(table), axis=1), strict=True):
        if count < folds:
            rows = "1 row" if count == 1 else f"{count} rows"
            raise ValueError(f"Class {label!r} has only {rows}, too few to put one in each of {folds} folds.")
    fold = np.empty(len(table.y), dtype=np.intp)
    fold[_by_class(table, rng)] = np.arange(len(fold)) % folds
    return fold


def _labels(y: ArrayLike) -> Table:
    labels = np.atleast_1d(y)
    return read_table(np.empty((len(labels), 0)), labels)


def _members(table: Table) -> np.ndarray:
    return np.array([table.y < 1, table.y > 0]) if table.y.ndim == 1 else table.y.T > 0


def _by_class(table: Table, rng: Random) -> Indices:
    """The rows in order of class (or of their share of events), and in random order within each."""
    if not hasattr(rng, "permutation"):
        raise ValueError(f"rng must be a random generator, such as np.random.default_rng(0), not {rng!r}.")
    key = table.y if table.y.ndim == 1 else table.y @ np.arange(len(table.classes))
    small = key.astype(np.uint16)  # which NumPy sorts in linear time
    shuffled = rng.permutation(len(key))
    return shuffled[np.argsort((small if (small == key).all() else key)[shuffled], kind="stable")]
