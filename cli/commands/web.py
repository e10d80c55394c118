import os
import re
import signal
import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from cli.background_crawl import BackgroundCrawl
from cli.commands.call import dispatcher_for
from cli.parser import add_profile
from cli.terminal import CommandError, UsageError, log
from legal.text.folding import fold_width
from server.http import build_app, http_server, in_url, is_loopback
from server.mcp.dispatch import Dispatcher
from server.web.crawling import Crawler
from server.web.pages.read import prepare_reader
from server.web.settings import EXAMPLES, Examples

DEFAULT_PORT = 8765
_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9._-]+|\[[0-9a-f:]+\])(?P<port>:[0-9]{1,5})?/?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def add_options(command: ArgumentParser) -> None:
    add_profile(command)
    add_listening(command)


def add_listening(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--http", metavar="[HOST:]PORT", help="where to listen (default 127.0.0.1:8765, or any free port)")
    add("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> int:
    dispatcher = dispatcher_for(args)
    crawler = BackgroundCrawl(dispatcher.location)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no crawl is left behind
    try:
        with suppress(KeyboardInterrupt):  # the usual way to stop it
            listen(dispatcher, args.http, opens_browser=not args.no_browser, crawler=crawler)
    finally:
        crawler.stop()
    return 0


def listen(
    dispatcher: Dispatcher,
    address: str | None,
    *,
    opens_browser: bool = False,
    examples: Examples = EXAMPLES,
    crawler: Crawler | None = None,
) -> None:
    """Serves HTTP until interrupted. With no address it takes the usual port, or any free one if that is taken."""
    host, port = _address(address) if address is not None else ("127.0.0.1", DEFAULT_PORT)
    token, public_origin = os.environ.get("HOUKI_HTTP_TOKEN", "").strip(), _public_origin()
    if not token and not is_loopback(host):
        raise UsageError(
            f"{host} is not a loopback address; set HOUKI_HTTP_TOKEN to the token that clients must send"
        )
    with _listener(host, port, may_move=address is None) as listener:
        # Connections inherit it. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, location = listener.getsockname()[1], dispatcher.location
        log(
            f"houki: serving {location.path} (chosen by {location.setting}) on http://{in_url(host)}:{port}/mcp"
        )
        pages = f"http://{in_url(_EVERY_ADDRESS.get(host, host))}:{port}/"
        log(f"houki: the pages are at {f'{public_origin}/' if public_origin else pages}")
        app = build_app(dispatcher, host, token, public_origin, examples, crawler)
        if opens_browser:  # in a thread, since a terminal's browser does not return until it is closed
            threading.Thread(target=webbrowser.open, args=(pages,), daemon=True).start()
        prepare_reader()  # while the browser starts
        http_server(app).run([listener])


def _listener(host: str, port: int, *, may_move: bool) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if may_move:
            return _listener(host, 0, may_move=False)
        raise CommandError(f"cannot listen on {in_url(host)}:{port}: {error}") from None


def _address(written: str) -> tuple[str, int]:
    host, _, port = fold_width(written).rpartition(":")
    if not port.isdecimal() or len(port) > 5 or int(port) > 65535:
        raise UsageError(f"--http takes [HOST:]PORT, not {written!r}")
    return host.strip("[]") or "127.0.0.1", int(port)


def _public_origin() -> str:
    """HOUKI_PUBLIC_URL, in the form that a browser sends in its Origin header."""
    if not (written := os.environ.get("HOUKI_PUBLIC_URL", "").strip()):
        return ""
    if not (match := _ORIGIN.fullmatch(written.lower())):
        raise UsageError("HOUKI_PUBLIC_URL must be an origin with no path, such as https://houki.example.jp")
    port = "" if match["port"] in (None, _USUAL_PORTS[match["scheme"]]) else match["port"]
    return f"{match['scheme']}://{match['host']}{port}"
