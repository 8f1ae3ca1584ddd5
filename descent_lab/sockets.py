"""Makes the server send its answers at once."""

import socket


def send_without_delay() -> None:
    """Streamlit makes its socket in a way that asyncio does not recognise as TCP, which leaves
    Nagle's algorithm on. The body of each small answer then waits 40 ms behind its headers, and a
    drag gets 20 frames a second at most. Connections inherit the option from the listener.

    uvloop sets it by itself, but there is none for Windows."""
    from streamlit.web.server.starlette import starlette_server  # slow to import

    bind = starlette_server._bind_socket

    def bind_without_delay(address: str, port: int, backlog: int) -> socket.socket:
        listener = bind(address, port, backlog)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener

    starlette_server._bind_socket = bind_without_delay
