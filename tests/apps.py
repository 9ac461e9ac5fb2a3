"""Opening a page under AppTest."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

from tests.figures import sound

ROOT = Path(__file__).parent.parent


def open_page(name, **link):
    app = AppTest.from_file(str(ROOT / "ui" / "shell.py"), default_timeout=60).run()
    app.switch_page(f"../pages/{name}.py")
    app.query_params.update(link)
    return run(app)


def run(app):
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def unfold(app, *, answers=False):
    """Run with every popover and expander open. AppTest forgets that after each run."""
    for key in app.session_state:
        if "-fold-" in key and (answers or "-fold-answer" not in key):
            app.session_state[key] = True
    return run(app)


def stage_data(app):
    return json.loads(app.get("bidi_component")[0].proto.json)


def frame(app):
    return sound(json.loads(stage_data(app)["frame"]))
