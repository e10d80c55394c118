"""The fictional sites, on one loopback port, and what there is to try on them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cli.demo.circulars import guidance_pages
from cli.demo.statutes import egov_pages
from server.web.settings import Examples

EXAMPLES = Examples(
    ("架空凧税法3", "架空凧税法別表第一", "連凧", "電飾", "体育館で揚げた凧にも税金はかかりますか"),
    """凧揚げ大会の凧税について（架空）

凧税の税率は、凧1枚につき120円である（架空凧税法3条1項）。
連凧の枚数は、同法施行令第２条による。
架空凧税法第4条は「一月一日から同月十五日までに揚げた凧については、凧税を免除する」と定める。
大型凧については、同法第3条第9項も参照。
""",
)


@contextmanager
def fictional_site() -> Iterator[str]:
    """Serves the sites, and yields their origin."""
    pages = egov_pages() | guidance_pages()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = pages.get(self.path.partition("?")[0], b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            """Silent: the crawl reports what it fetched."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
