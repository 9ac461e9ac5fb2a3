"""`analyse`: a table and a `Spec` in, a fitted `Analysis` out."""

from dataclasses import dataclass
from functools import cached_property

from analysis.diagnosis import diagnose
from analysis.findings import Finding, Unusable
from analysis.outcome import Outcome
from analysis.sample import Sample, take_sample
from analysis.spec import Spec
from analysis.table import Table, find_column
from analysis.terms import Feature
from analysis.training import Model, Progress, silently, train
from core.goodness import Goodness, goodness
from core.inference import Inference, Withheld, infer


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A fitted model and what there is to say about it. The functions of `analysis.api` work out the rest on request.

    model      `model.fit` is the `core.Fit`, `model.encoding.terms` its columns, `model.l1` and `.l2` its strengths.
    inference  None where standard errors would not hold. A finding says why.
    findings   The serious ones first.
    """

    sample: Sample
    model: Model
    inference: Inference | None
    findings: tuple[Finding, ...]

    @property
    def table(self) -> Table:
        """As it was used. Its `reading.na_missing` takes the target into account."""
        return self.sample.table

    @property
    def spec(self) -> Spec:
        """With the event, the features and `standardize` filled in."""
        return self.sample.spec

    @property
    def outcome(self) -> Outcome:
        return self.sample.outcome

    @property
    def features(self) -> tuple[Feature, ...]:
        return tuple(self.model.encoding.features.values())

    @property
    def status(self) -> str:
        """ "converged", "separated", or how the solver stopped short."""
        return str(self.model.fit.status)

    @property
    def method(self) -> str:
        penalty = " and ".join(name for name, used in (("L1", self.model.l1), ("L2", self.model.l2)) if used)
        method = "Firth's method" if self.spec.firth else f"{penalty} penalty" if penalty else "maximum likelihood"
        return method + (" with balanced class weights" if self.spec.balanced else "")

    @property
    def rows_used(self) -> int:
        """How many rows were fitted."""
        return len(self.sample.train)

    @property
    def rows_held_out(self) -> int:
        return len(self.sample.test)

    @cached_property
    def goodness(self) -> Goodness | None:
        """Likelihood, deviance, AIC and pseudo-R² on the fitted rows. None wherever `inference` is."""
        return None if self.inference is None else goodness(self.model.fit)

    def feature(self, name: str) -> Feature:
        return self.features[find_column(list(self.model.encoding.features), name, "features")]

    def require_fit(self) -> None:
        if self.status != "converged":
            cause = next(finding for finding in self.findings if finding.kind in ("separation", "unfinished"))
            raise Unusable(cause.message, cause.option)


def analyse(table: Table, spec: Spec, progress: Progress = silently) -> Analysis:
    """Fit the model. Separation is a result, with the status "separated". Raises `Unusable` if there can be none."""
    progress(0.0, "Choosing rows and terms")
    sample = take_sample(table, spec)
    model = train(sample, sample.train, progress)
    progress(0.9, "Working out standard errors")
    findings, inference = [*sample.findings, *diagnose(sample, model)], infer(model.fit)
    if isinstance(inference, Withheld) and model.fit.status == "converged":
        findings.append(Finding("withheld", inference.reason))
    findings.sort(key=lambda finding: not finding.serious)
    return Analysis(sample, model, None if isinstance(inference, Withheld) else inference, tuple(findings))
