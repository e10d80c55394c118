import http.client
import json
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from store.location import Location
from store.reader import Cancelled, open_reader

ENDLESS_QUERY = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
# A real server, in which `define` reads a cache for ever and says when it starts and stops.
SERVER = """
import sys
from dataclasses import replace
from cli.main import main
from server.mcp.registry import tools_of
from server.mcp.tool import Profile
from store.caches import Cache

def endless(call, args):
    cache, reader = Cache(1), call.mirror.store
    print("started", file=sys.stderr, flush=True)
    try:
        while True:
            cache.get(reader, 0, int)
    except Exception as error:
        print(type(error).__name__, file=sys.stderr, flush=True)
        raise

tools = tools_of(Profile.ALL)
tools["define"] = replace(tools["define"], run=endless)
main()
"""
CALL = {"id": 7, "method": "tools/call", "params": {"name": "define", "arguments": {"term": "役員"}}}
NEXT = {"id": 8, "method": "tools/call", "params": {"name": "mirror_status", "arguments": {}}}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


@pytest.fixture
def serve(example_store):
    servers = []

    def start(*options):
        command, pipe = [sys.executable, "-c", SERVER, "serve", f"--db-path={example_store}"], subprocess.PIPE
        server = subprocess.Popen([*command, *options], stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        watchdog = threading.Timer(
            60, server.kill
        )  # a call that runs on fails the test instead of hanging it
        watchdog.start()
        servers.append((server, watchdog))
        return server, server.stderr.readline()

    yield start
    for server, watchdog in servers:
        watchdog.cancel()
        server.kill()
        server.communicate()


def encoded(message):
    return json.dumps({"jsonrpc": "2.0", **message})


def test_a_cancelled_call_stops_over_stdio(serve):
    server, _ = serve()

    def send(message):
        print(encoded(message), file=server.stdin, flush=True)

    send({"id": 1, "method": "initialize", "params": HELLO})
    server.stdout.readline()
    send({"method": "notifications/initialized"})
    send(CALL)
    assert server.stderr.readline() == "started\n"
    send({"method": "notifications/cancelled", "params": {"requestId": 7}})
    assert server.stderr.readline() == "Cancelled\n"
    send(NEXT)
    answer = json.loads(server.stdout.readline())
    assert (answer["id"], answer["result"]["isError"]) == (8, False)


def test_a_call_stops_when_its_http_client_hangs_up(serve):
    server, greeting = serve("--http=0")
    port = int(greeting.rpartition(":")[2].split("/")[0])
    server.stderr.readline()  # where the pages are
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    newer = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "define"}
    for call, headers in [(CALL, {}), (CALL | {"params": CALL["params"] | {"_meta": meta}}, newer)]:
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("POST", "/mcp", encoded(call), HEADERS | headers)
            assert server.stderr.readline() == "started\n"
        assert server.stderr.readline() == "Cancelled\n"
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", "/mcp", encoded(NEXT), HEADERS)
        assert not json.load(connection.getresponse())["result"]["isError"]


def test_a_query_that_is_running_stops(example_store):
    cancelled = threading.Event()
    with pytest.raises(Cancelled), open_reader(Location(example_store), 60, cancelled) as reader:
        reader.connection.create_function("cancel", 0, cancelled.set)
        reader.value(ENDLESS_QUERY.replace("SELECT 1", "SELECT coalesce(cancel(), 1)"))
