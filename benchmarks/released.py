"""Replays calls against a release and this checkout, on a store that the release wrote, and lists what differs.

Added keys are allowed, and only counted. Both sides are driven through the command line, MCP and HTTP alone,
so that this holds however the modules are arranged. A page is compared by its words and its links.
"""

import argparse
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from http.client import HTTPConnection
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import lxml.html

from benchmarks.released_calls import COMMANDS, LIST_TOOLS, PAGES, Call, Command, Page, Request, calls
from benchmarks.stdio import Session, session
from benchmarks.support import SHARED, served

RELEASE = "51936c6"
CHECKOUT = Path(__file__).absolute().parents[1]
REPLICA = SHARED / "replica" / "replica.py"
TODAY = "2026-12-25"
CRAWLS = (["everything"], ["history"], ["history", "--law=民法", "--law=刑法", "--law=会社法"])
# -P leaves the working folder off the path, so that PYTHONPATH alone chooses the side.
HOUKI = [sys.executable, "-P", "-m", "cli"]
# The time of the call, and what a migration changes by its nature.
VOLATILE_KEYS = {"retrieved_at", "schema", "bytes"}
RETRIEVED = re.compile(r"(?<=取得日時: )\d{4}-[\d\-T:.]+Z")
SHOWN_PER_CALL = 8


class Difference(NamedTuple):
    kind: str  # changed, dropped or added
    path: str
    detail: str = ""


@dataclass
class Side:
    code: Path
    store: Path

    def env(self, has_store: bool = True) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HOUKI_")}
        return inherited | {
            # Nothing here should fetch. If it tried, it must not reach the real sites.
            **{f"HOUKI_{site}_URL": "http://127.0.0.1:9" for site in ("EGOV", "NTA", "KFS")},
            "PYTHONPATH": str(self.code),
            "HOUKI_TODAY": TODAY,
            "HOUKI_DB_PATH": str(self.store if has_store else self.store.with_name("missing.db")),
        }


class Replay(ExitStack):
    """One side's answers. A server is started only when a call needs it."""

    def __init__(self, side: Side, known: dict[str, Any]) -> None:
        super().__init__()
        self.side, self.known = side, known
        self._sessions: dict[tuple[str, bool], Session] = {}

    def answer(self, call: Request) -> Any:
        key = repr(call)
        if key not in self.known:
            match call:
                case Command():
                    self.known[key] = self._run(call)
                case Page():
                    self.known[key] = self._visit(call)
                case Call():
                    self.known[key] = self._ask(call)
        return self._steady(self.known[key])

    @cached_property
    def _connection(self) -> HTTPConnection:
        return self.enter_context(served(HOUKI, self.side.env()))

    def _visit(self, page: Page) -> Any:
        headers = {"Host": "localhost", "Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("POST" if page.form else "GET", page.address, page.form, headers)
        response = self._connection.getresponse()
        answer = {"status": response.status, "location": response.getheader("Location")}
        if body := response.read():
            tree = lxml.html.fromstring(body, parser=lxml.html.HTMLParser(encoding="utf-8"))
            answer["words"] = " ".join(tree.itertext()).split()
            answer["links"] = [unquote(link) for link in tree.xpath("//a/@href")]
        self._connection.close()  # the server would drop it while the other side answers
        return answer

    def _run(self, command: Command) -> Any:
        ran = subprocess.run(
            [*HOUKI, *command.words],
            input=command.stdin,
            env=self.side.env(command.has_store),
            capture_output=True,
            encoding="utf-8",
        )
        return {"status": ran.returncode, "out": parsed(ran.stdout), "err": ran.stderr}

    def _ask(self, call: Call) -> Any:
        key = call.profile, call.has_store
        if key not in self._sessions:
            command = [*HOUKI, "serve", "--profile", call.profile]
            self._sessions[key] = self.enter_context(session(command, self.side.env(call.has_store)))
        if call.tool == LIST_TOOLS:
            return {tool["name"]: tool for tool in self._sessions[key].request(LIST_TOOLS, {})["tools"]}
        result = self._sessions[key].request("tools/call", {"name": call.tool, "arguments": call.arguments})
        first, *others = result.pop("content")
        return {**result, "body": parsed(first["text"]), "other_content": others}

    def _steady(self, value: Any) -> Any:
        """The value without what must differ between the sides."""
        if isinstance(value, dict):
            return {
                key: type(each).__name__ if key in VOLATILE_KEYS else self._steady(each)
                for key, each in value.items()
            }
        if isinstance(value, list):
            return [self._steady(each) for each in value]
        if isinstance(value, str):
            # The stores share a folder, so the file's name is all that differs in a path.
            return RETRIEVED.sub("TIME", value.replace(f"/{self.side.store.name}", "/STORE"))
        return value


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def differences(old: Any, new: Any, path: str = "") -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from differences(old[key], new[key], f"{path}.{key}")
            else:
                yield Difference("dropped", f"{path}.{key}", excerpt(old[key]))
        yield from (Difference("added", f"{path}.{key}") for key in new if key not in old)
    elif path in (".words", ".links"):
        # Aligned, so that one added word is one difference.
        for change, *ends in difflib.SequenceMatcher(None, old, new).get_opcodes():
            before, after = " ".join(old[ends[0] : ends[1]]), " ".join(new[ends[2] : ends[3]])
            if change != "equal":
                yield Difference("changed", path, f"{excerpt(before)} -> {excerpt(after)}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield Difference("changed", path, f"{len(old)} items -> {len(new)}")
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new or type(old) is not type(new):
        if isinstance(old, str) and isinstance(new, str):
            alike = sum(1 for _ in takewhile(bool, map(str.__eq__, old, new)))
            start = max(alike - 20, 0)  # show where a long text begins to differ
            old, new = old[start:], new[start:]
        yield Difference("changed", path, f"{excerpt(old)} -> {excerpt(new)}")


def excerpt(value: Any, length: int = 100) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= length else f"{text[:length]}…"


def label(call: Request) -> str:
    if isinstance(call, Page):
        return f"{unquote(call.address)} {excerpt(unquote(call.form), 40) if call.form else ''}"
    store = "" if call.has_store else " (no store)"
    if isinstance(call, Command):
        return f"houki {' '.join(call.words)}{store}"
    profile = "" if call.profile == "all" else f" (profile {call.profile})"
    return f"{call.tool} {excerpt(call.arguments, 160)}{profile}{store}"


def name_of(call: Request) -> str:
    if isinstance(call, Page):
        return "pages"
    return "houki" if isinstance(call, Command) else call.tool


def export(commit: str, folder: Path) -> Path:
    code = folder / commit
    if not code.exists():
        archive, partial = folder / f"{commit}.zip", folder / f"{commit}.partial"
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=CHECKOUT, check=True)
        shutil.unpack_archive(archive, partial)
        partial.rename(code)
        archive.unlink()
    return code


def crawl(released: Side) -> None:
    if not REPLICA.exists():
        sys.exit("the recorded sites are not at ../shared")
    # Under another name until it is whole, so that an interrupted crawl is not taken for a store.
    partial = replace(released, store=released.store.with_name("crawling.db"))
    for sources in CRAWLS:
        replica = [sys.executable, str(REPLICA), "--today", TODAY, "--corpus", "core", "--"]
        subprocess.run([*replica, *HOUKI, "crawl", *sources], env=partial.env(), check=True)
    partial.store.rename(released.store)


def prepare(commit: str, folder: Path) -> tuple[Side, Side]:
    released = Side(export(commit, folder), folder / "released.db")
    current = Side(CHECKOUT, folder / "migrated.db")
    if not released.store.exists():
        current.store.unlink(missing_ok=True)
        crawl(released)
    if not current.store.exists():
        Path(shutil.copy(released.store, folder / "copying.db")).rename(current.store)
    subprocess.run([*HOUKI, "migrate"], env=current.env(), check=True)
    return released, current


def with_next_pages(released: Replay, listed: list[Request]) -> Iterator[Request]:
    """Each call, and its second page by the release's cursor, which a client may hold across an upgrade."""
    for call in listed:
        yield call
        if isinstance(call, Call) and call.profile == "all":
            body = released.answer(call).get("body")
            if isinstance(body, dict) and body.get("next_cursor"):
                yield replace(call, arguments={**call.arguments, "cursor": body["next_cursor"]})


def compare(released: Replay, current: Replay, only: str | None) -> bool:
    listed: list[Request] = [*calls(), *COMMANDS, *PAGES]
    if uncalled := released.answer(Call(LIST_TOOLS, {})).keys() - set(map(name_of, listed)):
        sys.exit(f"released tools without a call: {', '.join(sorted(uncalled))}")
    chosen = list(with_next_pages(released, [call for call in listed if only in (None, name_of(call))]))
    if not chosen:
        sys.exit(f"there is no call of {only}")
    added: Counter[str] = Counter()
    differing = 0
    for call in chosen:
        found = list(differences(released.answer(call), current.answer(call)))
        paths = {re.sub(r"\[\d+]", "[]", each.path) for each in found if each.kind == "added"}
        added.update(f"{name_of(call)} {path}" for path in paths)
        if broken := [each for each in found if each.kind != "added"]:
            differing += 1
            print(label(call))
            # One tool is asked for in order to see all of it.
            shown = broken if only else broken[:SHOWN_PER_CALL]
            for each in shown:
                print(f"    {each.kind} {each.path}: {each.detail}")
            if len(shown) < len(broken):
                print(f"    and {len(broken) - len(shown)} more")
    for path, count in sorted(added.items()):
        print(f"added {path} ({count} calls)")
    print(f"{len(chosen)} calls: {differing} differ; {len(added)} paths added")
    return not differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep one release's stores and answers here"
    )
    parser.add_argument(
        "--only", metavar="TOOL", help=f"a tool, {LIST_TOOLS}, houki for the command lines, or pages"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (args.keep or Path(temporary)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        old, new = prepare(RELEASE, folder)
        # Answers hold the times of the crawl, so they are good for that store alone.
        cache = folder / f"answers-{RELEASE}-{int(old.store.stat().st_mtime)}.json"
        known = json.loads(cache.read_bytes()) if cache.exists() else {}
        with Replay(old, known) as released, Replay(new, {}) as current:
            same = compare(released, current, args.only)
        cache.write_text(json.dumps(known), encoding="utf-8")
    return int(not same)


if __name__ == "__main__":
    sys.exit(main())
