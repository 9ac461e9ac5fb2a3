"""The Share button: the link to what is on the screen, its QR code, and how to embed it."""

import html
import ipaddress
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from scenes.kit.form import Form, S
from ui.state import ROOM, Room

SCANNABLE = 900
"""A longer link makes a code too fine to scan from a projector."""


def button(scene: Form[S], settings: S, room: Room) -> None:
    popover = st.popover("Share", type="tertiary", key="share", on_change="rerun")
    if not popover.open:
        return
    page, link = st.context.url or "http://localhost/", scene.link(settings)
    address = _address(page, link)
    with popover, st.container(width=360, key="shared"):
        if link != scene.link(settings, private=True):
            st.warning("This link opens the page without your data. An upload never leaves your own visit.")
        if is_loopback(urlsplit(page).hostname or ""):
            st.warning(
                "This address only works on this computer. To serve the room, start the app with "
                "`--server.address 0.0.0.0`, and open it by this computer's network name or address."
            )
        if len(address) <= SCANNABLE:
            code = segno.make_qr(address, error="l").png_data_uri(scale=8, border=4)
            st.html(f'<img class="qr" src="{code}" alt="QR code of the link">')
        else:
            st.caption("With this many points, the link is too long for a QR code that a phone could scan.")
        st.code(address, None)
        if room.present:
            st.caption("The same, in presenter mode:")
            st.code(_address(page, link | ROOM.link(room)), None)
        st.caption("To embed it in a course page:")
        framed = html.escape(_address(page, link | {"embed": "true"}))
        st.code(f'<iframe src="{framed}" width="100%" height="720" title="Logit Lab"></iframe>', "html")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _address(page: str, link: dict[str, str]) -> str:
    parts = urlsplit(page)
    return parts._replace(path=parts.path or "/", query=urlencode(link)).geturl()
