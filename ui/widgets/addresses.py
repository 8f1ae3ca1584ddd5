"""Links as other people need them, and their QR codes."""

from urllib.parse import SplitResult, urlsplit

import segno
import streamlit as st

from ui.deployment import addresses, join_code, prefixed
from ui.widgets.component import mount
from ui.widgets.controls import bound
from ui.widgets.session import current_workspace
from ui.workspace.links import Query, query_text

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def public_link(path: str, query: Query) -> str:
    """In a classroom it has the address that students reach, and lets them join."""
    here = _this_page()
    host = _chosen_address() if _hosts_a_classroom() else here.netloc
    text = query_text(query | {"join": [join_code()]} if join_code() else query)
    return f"{here.scheme}://{host}{prefixed(path)}?{text}".removesuffix("?")


def show_link(path: str, query: Query, width: int) -> None:
    if _hosts_a_classroom() and len(addresses()) > 1:
        _choose_address()
    link = public_link(path, query)
    try:
        picture = segno.make_qr(link).png_data_uri(scale=8, border=3)
    except segno.DataOverflowError:
        st.markdown("This link is too long for a QR code. Keep fewer runs to get one.")
    else:
        st.html(f'<img class="lab-qr" src="{picture}" width="{width}" alt="QR code of the link">')
    mount("link", link, f"link to {path}")
    if urlsplit(link).hostname in THIS_MACHINE:
        st.markdown("It opens on this machine only. For a class, start with `--classroom`.")


def _choose_address() -> None:
    workspace = current_workspace()
    bound(
        st.selectbox,
        "Address in the link",
        "address",
        _chosen_address(),
        lambda address: setattr(workspace, "address", address),
        options=addresses(),
        filter_mode=None,
        help="This machine is on several networks. If students cannot join, try another.",
    )


def _chosen_address() -> str:
    return current_workspace().address or addresses()[0]


def _hosts_a_classroom() -> bool:
    return _this_page().hostname in THIS_MACHINE and bool(addresses())


def _this_page() -> SplitResult:
    return urlsplit(st.context.url or "http://localhost:8501")
