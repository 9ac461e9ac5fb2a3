"""Taking the result away: as predictions, a report and code, or to the Playground."""

import weakref
from collections.abc import Callable
from functools import partial

import streamlit as st

from analysis.export import downloads
from scenes.data import takeaway
from scenes.data.report import report
from scenes.data.result import Result
from scenes.kit import uploads
from ui import course
from ui.uploads import kept, visit
from ui.workbench import desk as work
from ui.workbench.desk import Desk

REPORT_BYTES = 2**24


def take_away(desk: Desk) -> None:
    if (result := desk.result) is None:
        return
    st.header("Take it home", anchor="take-it-home")
    if desk.live.upload:  # an old button must not keep a result alive once its visit has let go of it
        result = weakref.proxy(result)
    offer = partial(_offer, result, uploads.find(desk.live.upload))
    fitted = result.analysis.status == "converged"
    with st.grid(2, min_column_width=320, gap="small"):
        with st.container(border=True, height="stretch", gap="xsmall"):
            st.markdown(
                "**The results.** Every row with its fitted and its held-out probability, and a report that opens "
                "offline with all the figures. Both hold rows of your file."
            )
            with st.container(horizontal=True, gap="xsmall"):
                offer("Predictions", "predictions.csv", "text/csv", partial(takeaway.predictions, result), fitted)
                offer("Report", "report.html", "text/html", partial(report, result, desk.settings))
        with st.container(border=True, height="stretch", gap="xsmall"):
            st.markdown(
                "**The code.** This model and its rows as Python that runs without Logit Lab: from scratch in NumPy, "
                "and with scikit-learn, statsmodels and PyTorch."
            )
            with st.container(horizontal=True, gap="xsmall"):
                for at, file in enumerate(downloads(takeaway.outline(result))):
                    offer(file.label, file.file_name, file.mime, partial(_code, result, at), bool(result.features))
    if refusal := kept("refused download"):
        visit().drop("refused download")
        st.error(f"That download was not written. {refusal}")
    _playground(result, result.focus(desk.settings.focus))
    if result.source.credit:
        st.caption(f"{result.source.title}. {result.source.credit}")
    if desk.mine:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Your file is in the server's memory and nowhere else, until this visit ends.", width="content")
            st.button("Forget it now", key="forget", type="tertiary", on_click=work.forget)


def _code(result: Result, at: int) -> bytes:
    return downloads(takeaway.study(result))[at].content()


def _offer(
    result: Result,
    owner: uploads.Visit | None,
    label: str,
    name: str,
    mime: str,
    write: Callable[[], bytes],
    possible: bool = True,
) -> None:
    """A file is written only when its button is pressed. It waits its turn, and counts as the visit's memory."""

    def content() -> bytes:
        if owner is None:
            return write()
        room = max(result.cost.working, 4 * result.source.size) + REPORT_BYTES
        with uploads.discreetly():
            try:
                with uploads.job(room, result.cost.large):
                    written = write()
                owner.keep(f"download {label}", None, len(written))
            except uploads.NoRoom as fault:  # the button can show no reason, so the rerun after its click does
                owner.keep("refused download", str(fault))
                raise
        return written

    st.download_button(
        f"{label} (.{name.rpartition('.')[2]})",
        content,
        name,
        mime,
        key=f"take-{label.lower()}",
        on_click="rerun" if owner else "ignore",
        icon=":material/download:",
        disabled=not possible,
    )


def _playground(result: Result, k: int) -> None:
    names = [feature.name for feature in takeaway.numbers(result)]
    with st.container(border=True, gap="xsmall"):
        st.markdown("**The Playground.** Watch a solver learn the boundary over two of these columns.")
        if len(names) < 2:
            st.caption("That takes two numeric features, and a target that is one class in each row.")
            return
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            across = st.selectbox("Across", names, key="pair-across", width=220)
            up = st.selectbox("Up", [name for name in names if name != across], key="pair-up", width=220)
            if st.button("Open in the Playground →", key="to-playground"):
                link = takeaway.playground_link(result, across, up, k)
                if link is None:
                    visit().drop("pair")
                    visit().keep("pair", takeaway.pair(result, across, up, k))
                st.switch_page(course.script("playground"), query_params=link or {"data": uploads.MINE})
