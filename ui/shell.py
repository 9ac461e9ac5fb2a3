"""The script behind every page: the look, and the navigation."""

import streamlit as st

from ui import state
from ui.assets import STATIC, style
from ui.course import COURSE, HOME, script


def main() -> None:
    st.set_page_config(page_icon=str(STATIC / "icon.svg"), layout="wide")
    st.logo(str(STATIC / "logo.svg"), size="large")
    st.html(style("page", "stage", "phone"))
    pages = {
        group: [st.Page(script(name), title=title, default=name == HOME) for name, title in titles.items()]
        for group, titles in COURSE.items()
    }
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · Logit Lab")
    state.arrive(page.url_path)
    page.run()


# A worker process that starts while a page is open imports this file too.
if __name__ == "__main__":
    main()
