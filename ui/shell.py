"""The script behind every page: the look, and the navigation."""

import streamlit as st

from ui.assets import STATIC
from ui.course import COURSE, HOME, script

st.set_page_config(page_icon=str(STATIC / "icon.svg"), layout="wide")
st.logo(str(STATIC / "logo.svg"), size="large")
st.html("<style>" + "".join(sheet.read_text("utf-8") for sheet in sorted(STATIC.glob("*.css"))) + "</style>")
pages = {
    group: [
        st.Page(script(name), title=title, default=name == HOME)
        for name, title in titles.items()
        if script(name).exists()
    ]
    for group, titles in COURSE.items()
}
page = st.navigation(pages, position="top")
st.set_page_config(page_title=f"{page.title} · Logit Lab")
page.run()
