"""From the page's settings to the frame of its view."""

from analysis import api
from scenes.data import effects, estimates, judging, rows, summary
from scenes.data.result import Result, light_fit
from scenes.data.settings import Settings
from scenes.data.source import bundled_source, read_options, spec_of
from scenes.kit import uploads
from scenes.kit.frame import Frame, Note, Sheet

_VIEWS = {
    "odds": estimates.odds,
    "table": estimates.table,
    "effects": effects.effects,
    "boundary": effects.boundary,
    "threshold": judging.threshold,
    "calibration": judging.calibration,
    "influence": rows.influence,
    "predict": effects.prediction,
}
_NOT_HERE = "This result is not in the server's memory. The page makes it again, or asks for the file."


def draw(s: Settings) -> Frame:
    """For a live request, which makes only light fits. The page makes all others, and the token finds them."""
    if s.upload or s.data == uploads.MINE:
        visit = uploads.find(s.upload)
        result = visit.get("result") if visit else None
        with uploads.discreetly():
            return show(result, s) if isinstance(result, Result) and not result.lacks(s.view) else _sorry(_NOT_HERE)
    try:
        source = bundled_source(s.data, read_options(s))
        result = light_fit(source, spec_of(source, s), s.profile)
    except api.Unusable as fault:
        return _sorry(str(fault))
    if result is None:
        return _sorry(_NOT_HERE)
    result.work_out(s.view)
    return show(result, s)


def show(result: Result, s: Settings) -> Frame:
    try:
        if s.view == "data":
            return rows.preview(result.source)
        if result.analysis.status != "converged":
            return rows.no_best_fit(result, s)
        if not result.features and s.view in ("effects", "boundary"):
            raise api.Unusable("The model has no feature that varies. Choose one.")
        return _VIEWS[s.view](result, s)
    except api.Unusable as fault:
        frame = _sorry(str(fault))
        return Frame(frame.panels, summary.readouts(result, result.focus(s.focus)), summary.note(result))


def _sorry(message: str) -> Frame:
    return Frame([Sheet("Nothing to show here", [], [[message]])], [], Note("No result.", message, "warn"))
