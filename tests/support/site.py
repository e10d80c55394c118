"""A web site on loopback whose pages a test sets and changes."""

import hashlib
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

NOT_FOUND_PAGE = "<html><head><title>指定されたページを表示できませんでした｜国税庁</title></head></html>"


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)


STALL = Reply()  # accepts the request and never answers


class Site:
    """`pages` maps a path to bytes or a Reply. `faults` maps a part of a path to Replies served first, once each.

    `requests` lists (path, status). `before_reply`, if set, is called with each path.
    """

    def __init__(self):
        self.pages, self.faults, self.requests = {}, {}, []
        self.before_reply = None
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def paths(self, part=""):
        return [path for path, _ in self.requests if part in path]

    def answer(self, path):
        return self.pages.get(path, Reply(404))


class NtaSite(Site):
    """As 国税庁: a missing page redirects to an error page that answers 200.

    While it runs it is the 審判所 too, whose paths are all different.
    """

    def __enter__(self):
        self._environment = pytest.MonkeyPatch()
        self._environment.setenv("HOUKI_KFS_URL", self.url)
        return super().__enter__()

    def __exit__(self, *_):
        self._environment.undo()
        super().__exit__()

    def answer(self, path):
        if path in self.pages:
            return self.pages[path]
        if path == "/error/404.htm":
            return NOT_FOUND_PAGE.encode()
        if path == "/robots.txt" or path.startswith("/service/"):
            return Reply(404)
        return Reply(302, headers={"Location": "/error/404.htm"})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # tests kill crawls
            self.close_connection = True

    def do_GET(self):
        site = self.server.site
        if site.before_reply:
            site.before_reply(self.path)
        fault = next(
            (replies for part, replies in site.faults.items() if part in self.path and replies), None
        )
        reply = fault.pop(0) if fault else site.answer(self.path)
        if reply is STALL:
            site.closing.wait()
            self.close_connection = True
            return
        if isinstance(reply, bytes):
            etag = f'"{hashlib.sha256(reply).hexdigest()[:16]}"'
            unchanged = self.headers["If-None-Match"] == etag
            reply = Reply(304 if unchanged else 200, b"" if unchanged else reply, {"ETag": etag})
        site.requests.append((self.path, reply.status))
        self.send_response(reply.status)
        kind = "application/pdf" if reply.body.startswith(b"%PDF") else "text/html"
        for name, value in (
            {"Content-Type": kind, "Content-Length": len(reply.body)} | reply.headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)
