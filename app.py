"""Logit Lab: `streamlit run app.py`. The pages are in `ui/shell.py`; the routes keep their figures live."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from ui import assets, live, workers
from ui.guard import SameOrigin

app = st.App(
    Path(__file__).parent / "ui" / "shell.py",
    lifespan=workers.running,
    routes=[live.route(), assets.route()],
    middleware=[Middleware(SameOrigin)],
)
