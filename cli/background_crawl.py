"""The crawl that `houki web` runs for its user, as a process of its own."""

import json
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from tempfile import TemporaryFile

from cli.terminal import CommandError, log
from server.web.crawling import CrawlFailure, CrawlState
from store.location import Location, program

_SECONDS_TO_STOP = 10


class BackgroundCrawl:
    def __init__(self, location: Location) -> None:
        self.state = CrawlState()
        self._command = [*program(), "crawl", f"--db-path={location.path}", "--json", "--progress-json"]
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._is_stopped = False

    def start(self, *crawls: Sequence[str]) -> None:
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

    def _run_all(self, crawls: Sequence[Sequence[str]]) -> None:
        failures: list[CrawlFailure] = []
        try:
            for arguments in crawls:
                failures += self._run(arguments)
        except (CommandError, OSError) as error:
            failures.insert(0, CrawlFailure("", str(error)))
        finally:
            self.state = CrawlState(failures=tuple(dict.fromkeys(failures)))

    def _run(self, arguments: Sequence[str]) -> list[CrawlFailure]:
        """Returns the failures in the crawl's summary. Raises CommandError if it ended before it could give one."""
        with TemporaryFile() as output:  # a second pipe would fill up while we wait on the first
            with self._lock:
                if self._is_stopped:
                    return []
                self._process = process = subprocess.Popen(
                    [*self._command, *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                )
            with process:
                assert process.stderr
                last_words = self._follow(process.stderr)
            output.seek(0)
            try:
                runs = json.load(output)["runs"]
            except ValueError:
                if process.returncode < 0:
                    last_words = f"killed by signal {-process.returncode}"
                raise CommandError(last_words or f"exit status {process.returncode}") from None
        return [
            CrawlFailure(run["source"], f"{failure['what']}: {failure['why']}")
            for run in runs
            for failure in run["failures"]
        ]

    def _follow(self, lines: Iterable[str]) -> str:
        """Keeps `state` current, and passes on the lines that are not progress. Returns the last line if it is one."""
        message = ""
        for line in map(str.rstrip, lines):
            try:
                self.state, message = CrawlState(is_running=True, **json.loads(line)), ""
            except (ValueError, TypeError):
                log(message := line)
        return message
