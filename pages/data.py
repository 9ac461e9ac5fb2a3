import streamlit as st

from scenes.kit.uploads import discreetly
from ui.assets import style
from ui.workbench import choosing, loading, taking, telling, viewing
from ui.workbench.desk import set_out
from ui.workbench.waiting import progress_in

st.html(style("workbench"))
with st.container(key="masthead", gap=None):
    st.title("What does your own data say?", anchor=False)
    st.markdown(
        "Upload a CSV, Excel or Parquet file, or paste cells, and read a model that explains itself. "
        "Your file stays in memory for this visit, and is never saved."
    )
notices = st.container(key="notices")
bench = st.container(key="workbench", horizontal=True, wrap=False, gap="medium")
side, figure = bench.container(key="choices", width=250, gap="xsmall"), bench.container(key="figure", gap=None)

with discreetly():
    with progress_in(figure.container(key="progress")) as progress:
        desk = set_out(progress)
    with notices:
        telling.notices(desk)
    with side:
        loading.loaders(desk)
        choosing.choices(desk)
    with figure:
        viewing.view(desk)
    with st.container(key="below"):
        telling.notes(desk)
        taking.take_away(desk)
