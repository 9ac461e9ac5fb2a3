"""The "Take it home" buttons."""

import streamlit as st

from analysis.export import Study, downloads


def take_it_home(study: Study | None) -> None:
    """A file is written only when its button is pressed, and pressing one reruns nothing."""
    st.header("Take it home", anchor="take-it-home")
    if study is None:
        st.caption("There is no model to take yet: both classes need a training row.")
        return
    st.markdown(
        "This model and its data, as Python that runs without Logit Lab. It is fitted from scratch in NumPy, and with "
        "scikit-learn, statsmodels and PyTorch. The exercise leaves the solver's heart for you to write, and checks it."
    )
    with st.container(horizontal=True, gap="small"):
        for file in downloads(study):
            st.download_button(
                f"{file.label} (.{file.file_name.rpartition('.')[2]})",
                file.content,
                file.file_name,
                file.mime,
                key=f"take-{file.label.lower()}",
                help=file.purpose,
                on_click="ignore",
                icon=":material/download:",
            )
