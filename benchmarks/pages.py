"""The pages over HTTP, each as a multiple of /health; and reading while a large file is being checked."""

import http.client
import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

from benchmarks.support import HOUKI, random_leaf, report, served, store_parser
from benchmarks.workload import KEYWORDS, some_articles
from render.links import page_url
from research.mirror import Location, open_mirror
from server.web.settings import EXAMPLES

_LONGEST = page_url("/read", cite="措法42の4")
_TAX_LAWS = ("法人税法", "所得税法", "消費税法", "相続税法", "租税特別措置法", "法人税法施行令")
_TSUTATSU = ("法基通", "所基通", "消基通")
_EACH = 60
_MEMO_CHARACTERS = 500_000


def fetch(connection: http.client.HTTPConnection, path: str, text: str = "") -> tuple[float, bytes]:
    """Its milliseconds, and its body. A `text` is posted as the check's form posts it."""
    start = time.perf_counter()
    if text:
        form = f'--part\r\nContent-Disposition: form-data; name="text"\r\n\r\n{text}\r\n--part--\r\n'
        connection.request(
            "POST", path, form.encode(), {"Content-Type": "multipart/form-data; boundary=part"}
        )
    else:
        connection.request("GET", path)
    response = connection.getresponse()
    body = response.read()
    assert response.status in (200, 303), (path, response.status)
    return (time.perf_counter() - start) * 1000, body


def some_leaves(store: Location, wholes: tuple[str, ...]) -> list[str]:
    """Different provisions or clauses."""
    choose, leaves = random.Random(0), dict[str, None]()
    with open_mirror(store) as mirror:
        while len(leaves) < _EACH:
            leaves[random_leaf(mirror, wholes, choose)] = None
    return list(leaves)


def workload(store: Location) -> dict[str, list[str]]:
    """No provision or query is asked for twice, so a figure is that of a first visit."""
    readings = {
        "read, any law": [title + number for title, number in some_articles(store, _EACH)],
        "read, a tax law": some_leaves(store, _TAX_LAWS),
        "read, a clause": some_leaves(store, _TSUTATSU),
    }
    return {name: [page_url("/read", cite=each) for each in cites] for name, cites in readings.items()} | {
        "search": [page_url("/search", q=each) for each in KEYWORDS[:_EACH]],
        "/, /check, /changes, /status": ["/", "/check", "/changes", "/status"] * 3,
    }


def measure_pages(connection: http.client.HTTPConnection, paths: dict[str, list[str]]) -> None:
    health = statistics.median(fetch(connection, "/health")[0] for _ in range(300))
    report("/health, ms", f"{health:.2f}")

    def show(name: str, took: list[float]) -> None:
        median = statistics.median(took)
        report(f"{name}: median ms, times /health", f"{median:.0f}", f"{median / health:.0f}")

    first, page = fetch(connection, _LONGEST)
    times = {name: [fetch(connection, path)[0] for path in each] for name, each in paths.items()}
    for name, took in times.items():
        show(name, took)
    show("every page", [each for took in times.values() for each in took])
    show("措法42の4", [fetch(connection, _LONGEST)[0] for _ in range(9)])
    show("措法42の4, as the server's first page", [first])
    files = [fetch(connection, each.decode())[1] for each in re.findall(b'"(/static/[^"]+)"', page)]
    report("措法42の4 with its static files, bytes", len(page) + sum(map(len, files)))


def measure_during_a_check(connection: http.client.HTTPConnection, paths: list[str]) -> None:
    alone = [fetch(connection, path)[0] for path in paths]
    text = EXAMPLES.memo * (_MEMO_CHARACTERS // len(EXAMPLES.memo))
    with (
        closing(http.client.HTTPConnection("127.0.0.1", connection.port)) as other,
        ThreadPoolExecutor() as pool,
    ):
        checking, waiting, beside = pool.submit(fetch, other, "/check", text), cycle(paths), []
        while not checking.done():
            beside.append(fetch(connection, next(waiting))[0])
    took, page = checking.result()
    assert b'class="tally"' in page
    report(f"a check of {_MEMO_CHARACTERS:,} characters, s", f"{took / 1000:.1f}")
    for name, times in (("alone", alone), ("during that check", beside)):
        report(f"reading {name}, ms: median, worst", f"{statistics.median(times):.0f}", f"{max(times):.0f}")


def main() -> None:
    store = store_parser(__doc__).parse_args().store
    paths = workload(store)
    with served([*HOUKI, f"--db-path={store.path}"]) as connection:
        measure_pages(connection, paths)
        measure_during_a_check(connection, paths["read, a tax law"])


if __name__ == "__main__":
    main()
