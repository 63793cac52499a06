"""Serves a site to this computer alone."""

import mimetypes
import sys
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from pocket_patience.common.errors import BadInput

_LOOPBACK = "127.0.0.1"
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' may call a script plain text


class Server(ThreadingHTTPServer):
    """`files` are by their paths. Port 0 is any that is free."""

    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.files: Mapping[str, bytes] = {}
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise BadInput(
                f"cannot serve on port {port}: {error.strerror}. Try another --port"
            ) from None
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        path = urlsplit(self.path).path
        name = path.removeprefix("/") + "index.html" * path.endswith("/")
        data = self.server.files.get(name)
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def log_message(self, *_: object) -> None:
        pass
