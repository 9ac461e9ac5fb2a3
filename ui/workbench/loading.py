"""Getting a table in, and overriding how it was read."""

import streamlit as st
from streamlit.typing import UploadedFile

from analysis import bundled
from scenes.data import rows
from scenes.data.settings import Pairs, Settings
from scenes.data.summary import short
from scenes.kit import uploads
from ui.uploads import kept, take
from ui.workbench import desk as work
from ui.workbench.desk import Desk, File
from ui.workbench.fields import bound, declared, fold, optional


def loaders(desk: Desk) -> None:
    # New keys make new widgets, so that neither keeps a copy of what it has handed over.
    turn = st.session_state.get("loads", 0)
    with st.container(key="loaders", horizontal=True, wrap=False, gap="xsmall"):
        st.file_uploader(
            "Upload a CSV, TSV, Excel or Parquet file",
            key=f"upload-{turn}",
            on_change=_uploaded,
            args=(f"upload-{turn}",),
            label_visibility="collapsed",
        )
        with st.popover("Paste", key=f"paste-{turn}"), st.form(f"paste-form-{turn}", border=False, width=340):
            st.text_area("Cells copied from a spreadsheet, with their column names", height=170, key=f"cells-{turn}")
            st.form_submit_button("Use these cells", type="primary", on_click=_pasted, args=(f"cells-{turn}",))
    titles = {name: f"Example: {each.title}" for name, each in bundled.BUNDLED.items()}
    if (file := kept("file")) or desk.mine:
        titles = {uploads.MINE: file.name if file else "Your file"} | titles
    st.session_state["choose-data"] = desk.live.data
    st.selectbox(
        "Data",
        list(titles),
        format_func=titles.__getitem__,
        key="choose-data",
        on_change=lambda: work.open_set(st.session_state["choose-data"]),
        label_visibility="collapsed",
    )


def _uploaded(key: str) -> None:
    file = st.session_state[key]
    st.session_state["loads"] = st.session_state.get("loads", 0) + 1
    if isinstance(file, UploadedFile):
        work.open_file(File(short(file.name, 80), take(file)))
    elif file is not None:
        st.session_state["refused"] = uploads.FULL


def _pasted(key: str) -> None:
    if st.session_state[key].strip():
        st.session_state["loads"] = st.session_state.get("loads", 0) + 1
        work.open_file(File("Pasted cells", st.session_state[key]))


def overrides(desk: Desk) -> None:
    """Folded away while the file reads, and laid open if it does not."""
    if desk.source is None:
        with st.grid(3, min_column_width=200, gap="small"):
            _format(desk)
        return
    if inside := fold("How it is read", "reading", 300):
        with inside:
            _format(desk)
    if inside := fold("Column types", "types", 340):
        with inside:
            _types(list(desk.source.columns), desk.settings.types)
    if inside := fold("Missing values", "gaps", 300):
        with inside:
            _gaps(desk.settings)


def _gaps(s: Settings) -> None:
    declared(s, "na")
    st.text_input(
        "Also missing, with commas between",
        placeholder="-999, unknown",
        **bound("missing", ", ".join(s.missing or ()), lambda text: {"missing": _words(text)}),
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _format(desk: Desk) -> None:
    s, reading = desk.settings, desk.source.table.reading if desk.source else None
    found = rows.reading(desk.source) if desk.source else {}
    if reading is None or reading.format == "text":
        for name in "encoding", "separator":
            declared(s, name, found.get(name, "") * (getattr(s, name) == "auto"))
    declared(s, "decimal", found.get("decimal", "") * (s.decimal == "auto"))
    if reading is None or reading.format != "parquet":
        st.number_input(
            "Header row (0 for none)",
            0,
            10_000,
            value=None,
            placeholder=f"Detected: {found['header']}" if found else "Detect",
            **bound("header", None if s.header < 0 else s.header, lambda row: {"header": -1 if row is None else row}),
        )
    if s.sheet or (reading and reading.sheets):
        detected = f"Detected: {found['sheet']}" if "sheet" in found and not s.sheet else "Detect"
        optional("Sheet", "sheet", reading.sheets if reading else (), s.sheet, detected)
    declared(s, "capitals")


def with_type(types: Pairs, names: list[str] | tuple[str, ...], kind: str) -> Pairs:
    return tuple((dict(types) | dict.fromkeys(names, kind)).items())


def _types(names: list[str], types: Pairs) -> None:
    for kind, label in {"category": "Read as categories", "number": "Read as numbers"}.items():
        now = [name for name, each in types if each == kind and name in names]
        others = tuple(pair for pair in types if pair[0] not in now)

        def changes(chosen: list[str], others: Pairs = others, kind: str = kind) -> dict[str, Pairs]:
            return {"types": with_type(others, chosen, kind)}

        st.multiselect(label, names, placeholder="Choose columns", **bound(f"as-{kind}", now, changes))
    st.caption("Among numbers, other cells become missing, and dates become days.")
