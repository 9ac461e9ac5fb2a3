"""Rank: which columns are combinations of the columns before them, and so add nothing."""

from dataclasses import replace

import numpy as np

from .arrays import Array
from .linalg import EPSILON, exceeds, triangle
from .rows import weighted_gram
from .scaling import Scaling, keep_columns


def column_gram(design: Array) -> Array:
    """Roughly the mean of xxᵀ over the standardized rows. If it is far from singular, no column is redundant."""
    n, d = design.shape
    for stride in (1 + n // max(25 * d, 1000), 1 + n // max(400 * d, 10_000), 1):
        sample = design[::stride]
        gram = weighted_gram(sample, np.array(1 / len(sample)))
        if stride == 1 or (gram.diagonal().min() > 0.2 and exceeds(gram, 1e-6)):  # or these rows missed something
            break
    return gram


def independent(design: Array, scaling: Scaling, single_precision: bool = False) -> tuple[Array, Scaling]:
    """The standardized design without its redundant columns, and made orthogonal if the rest are nearly dependent."""
    R = triangle(design) / np.sqrt(len(design))
    # A column far from zero was rounded more coarsely, against its spread.
    rounding = EPSILON * np.append(1.0, 1 + np.abs(scaling.centre / scaling.scale)[scaling.kept])
    if single_precision:
        rounding = np.minimum(rounding * 2.0**27, 1e-4)
    keep = _independent_columns(R, rounding)
    kept = scaling.kept[keep[1:] - 1]
    scaling = replace(scaling, kept=kept, redundant=tuple(np.setdiff1d(scaling.kept, kept).tolist()))
    R = np.linalg.qr(R[:, keep], mode="r")
    if np.linalg.svd(R, compute_uv=False)[-1] > 1e-3:
        return keep_columns(design, keep), scaling
    rotation = np.linalg.inv(R / np.sign(np.diag(R))[:, None])
    return keep_columns(design, keep, rotation), replace(scaling, rotation=rotation)


def _independent_columns(R: Array, rounding: Array) -> np.ndarray:
    """Gram-Schmidt from the left: keep a column if more of it is left over than rounding can explain."""
    keep: list[int] = []
    basis, recipes = np.zeros_like(R), np.zeros((R.shape[1], R.shape[1]))  # basis = R @ recipes
    for j, column in enumerate(R.T):
        along = column @ basis
        rest = column - basis @ along
        rest -= basis @ (rest @ basis)  # a second sweep removes what rounding left
        recipe = -recipes @ along
        recipe[j] = 1.0
        length = np.sqrt(rest @ rest)
        if length > 1e-11 + 8 * np.abs(recipe) @ rounding:
            basis[:, j], recipes[:, j] = rest / length, recipe / length
            keep.append(j)
    return np.array(keep)
