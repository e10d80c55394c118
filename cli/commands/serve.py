import os
import socket
from argparse import Namespace

from cli.commands.call import dispatcher_for
from cli.terminal import CommandError, UsageError, log
from legal.text import fold_width
from server.http import build_app, in_url, is_loopback, serve_http
from server.mcp.app import serve_stdio
from server.mcp.dispatch import Dispatcher


def run(args: Namespace) -> int:
    dispatcher = dispatcher_for(args)
    if args.http is None:
        _announce(dispatcher, "stdio")
        serve_stdio(dispatcher)
        return 0
    host, port = _address(args.http)
    token = os.environ.get("HOUKI_HTTP_TOKEN", "").strip()
    if not token and not is_loopback(host):
        raise UsageError(
            f"{host} is not a loopback address; set HOUKI_HTTP_TOKEN to the token that clients must send"
        )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise CommandError(f"cannot listen on {in_url(host)}:{port}: {error}") from None
    with listener:
        # Connections inherit it. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _announce(dispatcher, f"http://{in_url(host)}:{listener.getsockname()[1]}/mcp")
        serve_http(build_app(dispatcher, host, token), listener)
    return 0


def _announce(dispatcher: Dispatcher, where: str) -> None:
    log(f"houki: serving {dispatcher.location.path} (chosen by {dispatcher.location.setting}) on {where}")


def _address(written: str) -> tuple[str, int]:
    host, _, port = fold_width(written).rpartition(":")
    if not port.isdecimal() or len(port) > 5 or int(port) > 65535:
        raise UsageError(f"--http takes [HOST:]PORT, not {written!r}")
    return host.strip("[]") or "127.0.0.1", int(port)
