"""What is to be exported: rows, the way to make terms of them, and the objective."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import Fit, fit
from core.arrays import Array, Mask
from core.features import Scaler, polynomial, polynomial_names


@dataclass(frozen=True, eq=False)
class Shown:
    """Weights that the visitor has on screen, which need not be the best: (intercept, one for each term), as `fit`."""

    label: str
    parameters: Array


@dataclass(frozen=True, eq=False)
class Study:
    """Making one costs nothing: the fit waits until a file is asked for. Any of its text may be a user's.

    X, names       Numeric columns, with no column of ones, and their names.
    y              0 and 1, shares between them, or counts out of `trials`. For softmax, positions in `classes`.
    classes        The classes' names. Of two, the second is the event.
    test           True for the rows that are held out.
    degree         Above 1, the terms are all products of up to this many columns.
    centre_first   The columns are standardized before they are raised to powers, and are then named z(name).
    class_weights  One factor for each class, which weighs the training rows only.
    reference      The position of the class whose score is 0 in unpenalized softmax.
    notes          Plain sentences to print under the title and the credit.

    The other fields are the options of `core.fit`.
    """

    title: str
    X: Array
    y: Array
    names: tuple[str, ...]
    classes: tuple[str, ...]
    test: Mask | None = None
    weights: Array | None = None
    trials: Array | None = None
    class_weights: tuple[float, ...] | None = None
    degree: int = 1
    centre_first: bool = False
    standardize: bool = True
    l2: float = 0.0
    l1: float = 0.0
    firth: bool = False
    reference: int = 0
    credit: str = ""
    notes: tuple[str, ...] = ()
    shown: Shown | None = None

    def __post_init__(self) -> None:
        if np.shape(self.X) != (len(self.y), len(self.names)):
            raise ValueError(f"X must have {len(self.y)} rows and {len(self.names)} columns, not {np.shape(self.X)}.")
        for name in ("test", "weights", "trials"):
            if (column := getattr(self, name)) is not None and np.shape(column) != (len(self.y),):
                raise ValueError(f"{name} must have one value for each of the {len(self.y)} rows.")
        if self.class_weights is not None and len(self.class_weights) != len(self.classes):
            raise ValueError(f"class_weights must have one value for each of the {len(self.classes)} classes.")
        if not 0 <= self.reference < (len(self.classes) if self.softmax else 1):
            raise ValueError("reference must be the position of a class, and with two classes it is the first.")

    @property
    def softmax(self) -> bool:
        return len(self.classes) > 2

    @cached_property
    def used(self) -> Mask:
        """A row of no weight or no trials counts for nothing, and is not exported."""
        used = np.ones(len(self.y), dtype=bool)
        for amounts in (self.weights, self.trials):
            if amounts is not None:
                used &= amounts != 0
        return used

    @cached_property
    def train(self) -> Mask:
        return self.used if self.test is None else self.used & ~np.asarray(self.test, dtype=bool)

    @cached_property
    def best(self) -> Fit:
        """Logit Lab's own fit, which every way is compared with."""
        X, names = self.X[self.train], self.names
        if self.degree > 1:
            names = tuple(f"z({name})" for name in names) if self.centre_first else names
            X = polynomial(Scaler.fit(X).apply(X) if self.centre_first else X, self.degree)
        model = fit(
            X,
            self.y[self.train],
            l2=self.l2,
            l1=self.l1,
            weights=None if self.weights is None else self.weights[self.train],
            trials=None if self.trials is None else self.trials[self.train],
            class_weight=None if self.class_weights is None else dict(enumerate(self.class_weights)),
            standardize=self.standardize,
            firth=self.firth,
            names=polynomial_names(names, self.degree),
            reference=self.reference if self.softmax else None,
        )
        if model.classes != tuple(range(len(self.classes))):
            raise ValueError(f"The training rows must hold each class from 0 to {len(self.classes) - 1}, and no other.")
        return model

    @cached_property
    def traits(self) -> dict[str, bool]:
        """The facts by which templates choose their lines."""
        penalized, counts = bool(self.l1 or self.l2), self.trials is not None
        return {
            "softmax": self.softmax,
            "binary": not self.softmax,
            "test": bool((self.used & ~self.train).any()),
            "weights": self.weights is not None,
            "trials": counts,
            "counted": counts or self.weights is not None,
            "classweights": self.class_weights is not None,
            "weighted": counts or self.weights is not None or self.class_weights is not None,
            "shares": counts or bool((self.y % 1).any()),
            "powers": self.degree > 1,
            "centred": self.degree > 1 and self.centre_first,
            "dropped": len(self.best.kept) < len(self.best.names),
            "penalized": penalized,
            "raw": penalized and not self.standardize,
            "l1": bool(self.l1),
            "l2": bool(self.l2),
            "firth": self.firth,
            "separated": self.best.status == "separated",
            "shown": self.shown is not None,
        }
