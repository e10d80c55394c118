"""The crawl that `houki web` runs for its user, as a process of its own."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from cli.terminal import log
from server.web.visit import CrawlState
from store.location import Location, program

_SECONDS_TO_STOP = 10


class BackgroundCrawl:
    def __init__(self, location: Location) -> None:
        self.state = CrawlState()
        self._command = [*program(), "crawl", f"--db-path={location.path}", "--progress-json"]
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._is_stopped = False

    def start(self, *, everything: bool) -> None:
        # The plain crawl goes first, since it brings the tax laws in within a minute.
        crawls = [[], ["everything"]] if everything else [[]]
        with self._lock:
            if not self.state.is_running:
                self.state = CrawlState(is_running=True)
                threading.Thread(target=self._run_all, args=(crawls,), daemon=True).start()

    def stop(self) -> None:
        """The next crawl carries on from where this one stops."""
        with self._lock:
            self._is_stopped, process = True, self._process
        if process and process.poll() is None:
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_STOP)
            process.kill()

    def _run_all(self, crawls: list[list[str]]) -> None:
        failures = []
        try:
            for sources in crawls:
                failures += self._run(sources)
        except OSError as error:
            failures.append(str(error))
        finally:
            self.state = CrawlState(failures=tuple(dict.fromkeys(failures)))

    def _run(self, sources: list[str]) -> list[str]:
        """Returns what went wrong, in the crawl's own words."""
        with self._lock:
            if self._is_stopped:
                return []
            self._process = process = subprocess.Popen(
                [*self._command, *sources],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        failures = []
        with process:
            assert process.stdout
            for line in map(str.strip, process.stdout):
                if line.startswith('{"source"'):
                    step = json.loads(line)
                    self.state = CrawlState(True, step["source"], step["done"], step["total"])
                else:
                    log(line)
                    if line.startswith(("failed: ", "houki: ")):
                        failures.append(line)
        return (failures or [f"exit status {process.returncode}"]) if process.returncode else []
