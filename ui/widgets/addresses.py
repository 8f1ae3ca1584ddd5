"""Links as other people need them, and their QR codes."""

import html
from urllib.parse import SplitResult, urlencode, urlsplit

import segno
import streamlit as st

from ui.deployment import addresses, join_code, prefixed
from ui.workspace.links import Query

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def public_link(path: str, query: Query) -> str:
    """In a classroom it has the address that students reach, and lets them join."""
    here = _this_page()
    host = here.netloc
    if here.hostname in THIS_MACHINE and addresses():
        host = addresses()[0]
    text = urlencode(
        query | ({"join": [join_code()]} if join_code() else {}), doseq=True, safe=",:"
    )
    return f"{here.scheme}://{host}{prefixed(path)}{'?' * bool(text)}{text}"


def show_link(link: str, width: int) -> None:
    try:
        picture = segno.make_qr(link).png_data_uri(scale=8, border=3)
    except segno.DataOverflowError:
        st.markdown("This link is too long for a QR code. Keep fewer runs to get one.")
    else:
        st.html(f'<img class="lab-qr" src="{picture}" width="{width}" alt="QR code of the link">')
    if _this_page().scheme == "https" or _this_page().hostname in THIS_MACHINE:
        st.code(link, language=None, wrap_lines=True)
    else:  # browsers keep the clipboard from this page, so a Copy button would do nothing
        st.html(f'<p class="lab-link">{html.escape(link)}</p>')
    if urlsplit(link).hostname in THIS_MACHINE:
        st.markdown("It opens on this machine only. For a class, start with `--classroom`.")


def _this_page() -> SplitResult:
    return urlsplit(st.context.url or "http://localhost:8501")
