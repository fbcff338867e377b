"""Carries HTTP between a socket of 127.0.0.1 and the library's live page, which decides what is answered."""

from __future__ import annotations

import atexit
import html
import socket
import socketserver
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

from . import _core
from ._errors import Error


class Handler(BaseHTTPRequestHandler):
    server: Listener
    protocol_version = "HTTP/1.1"
    timeout = 5  # Seconds for which a connection may be idle.
    patience = 10.0  # Seconds for a whole request to arrive in.
    disable_nagle_algorithm = True  # Otherwise a reply waits 40 ms for the client's acknowledgement.

    def handle_one_request(self) -> None:
        self.deadline = threading.Timer(self.patience, self.hang_up)
        self.deadline.daemon = True
        self.deadline.start()
        try:
            super().handle_one_request()
        finally:
            self.deadline.cancel()

    def hang_up(self) -> None:
        with suppress(OSError):  # The client may have done so first.
            self.connection.shutdown(socket.SHUT_RDWR)

    def answer(self) -> None:
        page = self.server.page
        origin = self.headers.get("Origin")
        head = (self.command, self.path, self.headers.get("Host", ""), origin)
        length = self.headers.get("Content-Length", "0")
        if refusal := page.refusal(*head):
            self.send(*refusal, is_last=True)  # Its body is never read.
        elif "Transfer-Encoding" in self.headers or not (length.isascii() and length.isdigit()):
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif float(length) > page.most_body_bytes:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            body = self.rfile.read(int(length))
            self.deadline.cancel()
            self.send(*page.reply(*head, body), is_last=False)

    do_GET = do_POST = do_PUT = do_DELETE = do_OPTIONS = answer

    def send(self, status: int, headers: list[tuple[str, str]], body: bytes, is_last: bool) -> None:
        if self.server.has_stopped.is_set():  # A connection that was kept open outlives the socket.
            self.close_connection = True
            return
        self.send_response(status)
        for name, value in [*headers, ("Content-Length", str(len(body)))]:
            self.send_header(name, value)
        if is_last:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A log would hold the secret."""


class Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = True
    request_queue_size = 64
    page: _core.LivePage

    def __init__(self, port: int) -> None:
        self.has_stopped = threading.Event()
        super().__init__(("127.0.0.1", port), Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # A page may go at any time.
            super().handle_error(request, client_address)


class Server:
    """A live page, which is served in the background until `stop`, the end of a `with` block or of Python.

    Open `address` in a browser on this machine. It holds the secret that every request needs. A notebook
    shows the page itself, and a script calls `wait` to keep it up.
    """

    def __init__(self, page_on: Callable[[int], _core.LivePage], port: int) -> None:
        try:
            self._listener = Listener(port)
        except OSError as error:
            raise Error(
                f"`port`: cannot listen on port {port} ({error.strerror}). Give another, or 0 for a free one."
            ) from None
        try:
            self._listener.page = page_on(self._listener.server_address[1])
        except BaseException:
            self._listener.server_close()
            raise
        self.address: str = self._listener.page.address()
        threading.Thread(target=self._listener.serve_forever, args=(0.1,), daemon=True).start()
        atexit.register(self.stop)

    def stop(self) -> None:
        """Cancels the running questions and frees the port."""
        atexit.unregister(self.stop)
        self._listener.has_stopped.set()
        self._listener.page.close()
        self._listener.shutdown()
        self._listener.server_close()

    def wait(self) -> None:
        """Returns once the server has stopped, which Ctrl-C makes it do."""
        try:
            self._listener.has_stopped.wait()
        except KeyboardInterrupt:
            self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<explore.Server: {'stopped' if self._listener.has_stopped.is_set() else self.address}>"

    def _repr_html_(self) -> str:
        if self._listener.has_stopped.is_set():
            return "<p>The live page's server has stopped.</p>"
        address = html.escape(self.address)
        return (
            f'<p><a href="{address}" target="_blank">Open the live page in its own tab</a></p>'
            f'<iframe src="{address}" title="The live page" style="width: 100%; height: 900px; border: 0">'
            "</iframe>"
        )
