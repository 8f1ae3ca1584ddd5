import socket

from streamlit.web.server.starlette import starlette_server

from descent_lab.sockets import send_without_delay


def test_a_connection_to_streamlits_listener_sends_without_delay(monkeypatch):
    monkeypatch.setattr(starlette_server, "_bind_socket", starlette_server._bind_socket)
    send_without_delay()
    with (
        starlette_server._bind_socket("127.0.0.1", 0, 1) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        listener.setblocking(True)
        with listener.accept()[0] as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
