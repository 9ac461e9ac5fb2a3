"""Take it home: a model and its data as a script, a notebook and an exercise, none of which needs Logit Lab."""

from analysis.export.files import Download, downloads
from analysis.export.study import Shown, Study

__all__ = ["Download", "Shown", "Study", "downloads"]
