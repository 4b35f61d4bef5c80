"""The plainest web server, for the site's tests and benchmark."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from time import sleep
from typing import Any

_PACKET = 32_768


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a refused connection costs a second
    compress = False
    bits_per_second: float | None = None  # shared by all connections, as a real line is
    bytes_sent = 0
    line = Lock()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(SimpleHTTPRequestHandler):
    server: Server
    packed = False

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        self.packed = self.server.compress and code == HTTPStatus.OK

    def send_header(self, keyword: str, value: str) -> None:
        if self.packed and keyword == "Content-Length":
            keyword, value = "Content-Encoding", "gzip"
        super().send_header(keyword, value)

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content = gzipped(Path(source.name)) if self.packed else source.read()
        with suppress(ConnectionError):  # the page has moved on
            for start in range(0, len(content), _PACKET):
                packet = content[start : start + _PACKET]
                with self.server.line:
                    self.server.bytes_sent += len(packet)
                    if self.server.bits_per_second:
                        sleep(8 * len(packet) / self.server.bits_per_second)
                outputfile.write(packet)

    def log_message(self, *_: Any) -> None:
        pass


@cache
def gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def static_server(folder: Path, port: int = 0) -> Iterator[Server]:
    with Server(("127.0.0.1", port), partial(_Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
