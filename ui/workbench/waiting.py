"""Progress, for work that turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from streamlit.delta_generator import DeltaGenerator

from analysis.training import Progress


@contextmanager
def progress_in(place: DeltaGenerator) -> Iterator[Progress]:
    """Each report also lets Streamlit stop the work, if the visitor has moved on. The style sheet delays the bar."""
    slot, start = place.empty(), time.monotonic()

    def report(share: float, doing: str) -> None:
        seconds = time.monotonic() - start
        slot.progress(0.05 + 0.95 * min(share, 1.0), f"{doing}…" + f" ({seconds:.0f} s)" * (seconds > 3))

    yield report
    slot.empty()
