"""Time the way from a CSV file to a coefficient table, beside pandas with statsmodels' formula interface.

`python -m benchmarks.files [ROWS...]` prints a Markdown table. Both sides give estimates, standard errors, p-values and
intervals by Wald's method, and must agree. "Command" times a fresh process, imports and all; there ours also adds
likelihood-ratio tests and profile intervals where they are affordable. The first ratio must reach 2×.
"""

import io
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import statsmodels.formula.api as smf

from analysis import api

FORMULA = "cured ~ age + dose + income + score + visits + weight + arm + region"
OURS = "from ui.launch import main; main()"
THEIRS = f"""
import sys, pandas, statsmodels.formula.api as smf
print(smf.logit({FORMULA!r}, pandas.read_csv(sys.argv[2])).fit(disp=False).summary())
"""
# A child's own accounts would start from this process's size, so it reads its peak from Linux as it ends.
PEAK = "import atexit, sys; atexit.register(lambda: sys.stderr.write(open('/proc/self/status').read()))\n"


def simulate(n: int) -> bytes:
    """Six numeric features and two categories, with 1% of one column missing."""
    rng = np.random.default_rng(n)
    age, dose, arm = rng.integers(18, 90, n), rng.gamma(2, 2, n).round(2), rng.integers(3, size=n)
    columns = {
        "age": age,
        "dose": dose,
        "income": rng.lognormal(10.5, 0.5, n).round(),
        "score": pa.array(rng.normal(size=n).round(4), mask=rng.random(n) < 0.01),
        "visits": rng.poisson(3, n),
        "weight": rng.normal(75, 12, n).round(1),
        "arm": pa.array(["high", "low", "placebo"]).take(arm),
        "region": pa.array(["east", "middle", "north", "south", "west"]).take(rng.integers(5, size=n)),
        "cured": (rng.logistic(size=n) < 0.3 * dose - 0.02 * age - 0.4 * arm).astype(int),
    }
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(columns), file, pyarrow.csv.WriteOptions(quoting_style="none"))
    return file.getvalue()


def ours(path: Path) -> list[tuple[float, ...]]:
    rows = api.coefficients(api.analyse(api.read(path.read_bytes()), api.Spec("cured")), "wald").rows
    return sorted((row.estimate, row.standard_error, row.p, *row.interval) for row in rows)


def theirs(path: Path) -> list[tuple[float, ...]]:
    fit = smf.logit(FORMULA, pd.read_csv(path)).fit(disp=False)
    return sorted(zip(fit.params, fit.bse, fit.pvalues, *fit.conf_int().to_numpy().T, strict=True))


def best(work: Callable[[], object], repeats: int) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeats))


def command(script: str, path: Path, repeats: int) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    arguments, status = [sys.executable, "-c", PEAK + script, "fit", str(path), "--target", "cured"], []
    seconds = best(lambda: status.append(subprocess.run(arguments, capture_output=True, check=True).stderr), repeats)
    return seconds, int(status[0].split(b"VmHWM:")[1].split()[0]) / 1024


def main(sizes: list[int]) -> None:
    print("| Rows | File | Ours | Peer | Ratio | Our command | Peer's command | Ratio | Our peak | Peer's peak |")
    print("|---:" * 10 + "|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "trial.csv"
        for n in sizes:
            size, small = path.write_bytes(simulate(n)) / 2**20, n <= 10_000
            np.testing.assert_allclose(ours(path), theirs(path), rtol=1e-3, atol=1e-6)
            we, they = (best(lambda side=side: side(path), 30 if small else 1) for side in (ours, theirs))
            (our_run, our_peak), (their_run, their_peak) = (command(s, path, 2 if small else 1) for s in (OURS, THEIRS))
            ratios.append(they / we)
            print(
                f"| {n:,} | {size:.2f} MB | {1e3 * we:,.1f} ms | {1e3 * they:,.1f} ms | {they / we:.1f}× "
                f"| {our_run:.2f} s | {their_run:.2f} s | {their_run / our_run:.1f}× "
                f"| {our_peak:,.0f} MB | {their_peak:,.0f} MB |",
                flush=True,
            )
    sys.exit(min(ratios) < 2)


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [1_000, 100_000, 300_000, 1_000_000])
