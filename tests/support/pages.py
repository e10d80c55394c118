"""The pages as a browser with no script meets them, from a real server on loopback."""

import http.client
import socket
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from lxml import html

from cli.demo.site import EXAMPLES
from server.http import build_app, http_server
from server.mcp.dispatch import Dispatcher
from store.location import Location

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def tree(self):
        return html.fromstring(self.body.decode())

    @property
    def text(self):
        return self.tree.text_content()

    def texts(self, path):
        return [
            each if isinstance(each, str) else each.text_content().strip() for each in self.tree.xpath(path)
        ]


class Pages:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"

    def get(self, path, headers=None, **query):
        return self.send("GET", f"{path}?{urlencode(query)}" if query else path, None, headers)

    def post(self, path, headers=None, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields), kind | (headers or {}))

    def upload(self, files, **fields):
        parts = [
            f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
            + data
            for name, data in files.items()
        ]
        for name, value in fields.items():
            parts.append(f'--edge\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}'.encode())
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.send("POST", "/check", b"\r\n".join([*parts, b"--edge--\r\n"]), kind)

    def send(self, method, path, body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(method, quote(path, safe="/?=&%+"), body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())


@contextmanager
def serving_pages(path, token="", public_origin="", crawler=None):
    server = http_server(
        build_app(Dispatcher(Location(path)), "127.0.0.1", token, public_origin, EXAMPLES, crawler)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Pages(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()
