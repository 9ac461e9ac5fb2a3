"""The "Try this" experiments and the classroom examples."""

from dataclasses import replace

from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import number, percent
from scenes.threshold.cut import pounds, share
from scenes.threshold.imbalance import remedies, shifted, training_mean
from scenes.threshold.model import SAMPLES, Settings, best_cut, book_of, cost_at
from scenes.threshold.rare import studies


def _seeds(s: Settings) -> list[Settings]:
    """These settings, and 30 other books of loans."""
    return [s, *(replace(s, seed=seed) for seed in range(100, 130))]


def _weights_distort(s: Settings) -> bool:
    book = book_of(s)
    plain, moved, weighted, undone, _ = remedies(book).values()
    return (
        abs(training_mean(book) - book.training.y.mean()) < 1e-9
        and weighted.bins.error > 4 * max(plain.bins.error, undone.bins.error)
        and abs((weighted.counts.recall or 0) - (moved.counts.recall or 0)) < 0.06
    )


def _firth_helps(s: Settings) -> bool:
    (plain, firth), shown = studies(int(s.events), 500).means, studies(int(s.events)).means
    return bool(plain > 1.15 and abs(firth - 1) < 0.1 and shown[0] - 1 > 2 * abs(shown[1] - 1))


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "costs",
        "A missed default costs nine times as much as refusing a good loan. At what probability should you refuse?",
        {"view": "cost", "miss": 9, "cut": 0.1},
        lambda s: (
            f"At 1 / (1 + 9) = {number(best_cut(s))}. There, lending and refusing have the same expected cost. On the "
            f"test loans the mistakes cost {pounds(cost_at(s, s.cut))}, against {pounds(cost_at(s, 0.5))} at 0.5, "
            f"although accuracy falls from {share(book_of(s).counts(0.5).accuracy)} to "
            f"{share(book_of(s).counts(s.cut).accuracy)}."
        ),
        lambda s: all(
            cost_at(each, best_cut(each)) < cost_at(each, 0.5)
            and (book_of(each).counts(s.cut).accuracy or 0) < (book_of(each).counts(0.5).accuracy or 0)
            for each in _seeds(s)
        ),
    ),
    Experiment(
        "accuracy",
        "About 3% of loans default, and a model is over 95% accurate. Does it catch most of the defaults?",
        {"balance": 0.03, "metric": "recall"},
        lambda s: (
            f"Not this one: its accuracy is {share(book_of(s).counts(s.cut).accuracy)}, and its recall is "
            f"{share(book_of(s).counts(s.cut).recall)}. Approving every loan would be "
            f"{percent(1 - book_of(s).test.y.mean(), 1)} accurate. The model ranks the loans well (its AUC is "
            f"{number(book_of(s).curve.auc)}), but few reach 0.5. Lower the cut."
        ),
        lambda s: (
            (book_of(s).counts(s.cut).accuracy or 0) > 0.95
            and (book_of(s).counts(s.cut).recall or 0) < 0.5
            and book_of(s).curve.auc > 0.8
        ),
    ),
    Experiment(
        "weights",
        "Only 5% of loans default. Does weighting the classes equally give more trustworthy probabilities?",
        {"view": "imbalance", "balance": 0.05},
        lambda s: (
            f"No, it ruins them. On fresh loans {percent(remedies(book_of(s))['plain'].rate, 1)} default. The plain "
            f"fit's mean p is {percent(remedies(book_of(s))['plain'].mean_p, 1)}, and the weighted fit's is "
            f"{percent(remedies(book_of(s))['weighted'].mean_p, 1)}. Moving the plain fit's cut to the base rate buys "
            "about the same recall, and keeps the probabilities."
        ),
        lambda s: all(map(_weights_distort, _seeds(s))),
    ),
    Experiment(
        "recession",
        "The share of loans that default rises from 10% to 40%, and each class looks as before. Must you refit?",
        {"view": "shift", "balance": 0.1, "later": 0.4},
        lambda s: (
            f"No. Add the log prior ratio, {number(shifted(s)[2])}, to the intercept. The calibration error falls from "
            f"{number(shifted(s)[0].bins.error, 3)} to {number(shifted(s)[1].bins.error, 3)}. The same step corrects a "
            "model that was trained on resampled rows. It is not enough if the borrowers themselves have changed."
        ),
        lambda s: all(old.bins.error > 3 * new.bins.error for old, new, _ in map(shifted, _seeds(s))),
    ),
    Experiment(
        "firth",
        "A study of 100 loans has just 4 defaults. On average, are its fitted weights too small, right or too large?",
        {"view": "rare", "events": "4"},
        lambda s: (
            f"Too large. Over these {SAMPLES} samples the MLE averages {number(studies(4).means[0])} times the truth, "
            f"and Firth's method {number(studies(4).means[1])}. Both means leave out any [separated](separation) "
            "samples, whose MLE is infinite. What matters is the number of events, not their share."
        ),
        _firth_helps,
    ),
)

PRESETS: dict[str, Changes] = {
    "A cautious lender: a miss costs 19 false alarms": {"view": "cost", "miss": 19, "cut": 0.05},
    "Equal costs: the cut is 0.5": {"view": "cost", "miss": 1},
    "Rare defaults: precision suffers": {"view": "precision", "balance": 0.03, "cut": 0.05},
}
