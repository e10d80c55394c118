"""The demo's look at each page, which also shows that an installation has its templates and static files."""

import re
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

from cli.demo.examples import EXAMPLES
from cli.terminal import say
from server.http import build_app, http_server
from server.mcp.dispatch import Dispatcher
from store.location import Location

_HOST = "127.0.0.1"
_REQUESTS = (
    ("/", None),
    ("/search?q=連凧", None),
    ("/read?cite=架空凧税法3", None),
    ("/compare?cite=架空凧税法3", None),
    ("/changes?watch=架空凧税法", None),
    ("/check", "sample=1"),
    ("/status", None),
)
_STATIC = re.compile(r'"(/static/[^"]+)"')
_TITLE = re.compile("<title>(.*?)</title>")


def visit_pages(location: Location) -> bool:
    """False if any page, or any file that one needs, was not served."""
    server = http_server(build_app(Dispatcher(location), _HOST, token="", examples=EXAMPLES))
    with socket.create_server((_HOST, 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            say("", "# The same store, for people")
            with closing(HTTPConnection(_HOST, listener.getsockname()[1], timeout=120)) as connection:
                return all(_visit(connection, path, form) for path, form in _REQUESTS)
        finally:
            server.should_exit = True
            thread.join()


def _visit(connection: HTTPConnection, path: str, form: str | None) -> bool:
    status, page = _fetch(connection, quote(path, safe="/?="), form)
    title = _TITLE.search(page)
    say(f"> {path}  {title[1] if title and status == 200 else status}")
    return status == 200 and all(_fetch(connection, each, None)[0] == 200 for each in _STATIC.findall(page))


def _fetch(connection: HTTPConnection, path: str, form: str | None) -> tuple[int, str]:
    connection.request("POST" if form else "GET", path, form)
    response = connection.getresponse()
    return response.status, response.read().decode()
