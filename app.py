"""Logit Lab: `streamlit run app.py`. The pages are in `ui/shell.py`; the routes keep their figures live."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from ui import assets, downloads, live, uploads, workers
from ui.guard import SameOrigin


@asynccontextmanager
async def _running(app: object) -> AsyncIterator[None]:
    async with workers.running(app), uploads.tidying(app), downloads.protected():
        yield


app = st.App(
    Path(__file__).parent / "ui" / "shell.py",
    lifespan=_running,
    routes=[live.route()],
    middleware=[Middleware(each) for each in (SameOrigin, assets.Compressed, assets.Preload, uploads.InMemory)],
)
