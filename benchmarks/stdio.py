"""The least client of MCP over stdio, so that a round trip's time is the server's own."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}


class Session:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._pid = process.pid
        self.request("initialize", HELLO)
        self._send({"method": "notifications/initialized"})

    def request(self, method: str, params: Mapping[str, object]) -> Any:
        self._send({"id": 1, "method": method, "params": params})
        return json.loads(self._output.readline())["result"]

    def call(self, tool: str, arguments: Mapping[str, object]) -> Any:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        assert not result.get("isError"), result
        return result

    def median_ms(self, tool: str, calls: Iterable[Mapping[str, object]]) -> float:
        times = []
        for arguments in calls:
            start = time.perf_counter()
            self.call(tool, arguments)
            times.append(time.perf_counter() - start)
        return statistics.median(times) * 1000

    def cpu_seconds(self) -> float:
        """What the server has used so far. The clock's id is Linux's, as `clock_getcpuclockid` makes it."""
        return time.clock_gettime(~self._pid << 3 | 2)

    def _send(self, message: Mapping[str, object]) -> None:
        self._input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._input.flush()


@contextmanager
def session(command: list[str], env: Mapping[str, str] | None = None) -> Iterator[Session]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env) as process:
        yield Session(process)
