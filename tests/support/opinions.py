"""Crawls the manual's example source from loopback, uses it, and prints the answers as JSON.

It runs in a copy of the source that has that source added: see tests/test_adding_a_source.py.
"""

import json
import sys
from pathlib import Path

from tests.support.client import connect, crawl_into
from tests.support.pages import serving_pages
from tests.support.site import Site

PAGES = {
    "/opinions/index.html": '<a href="/">ホーム</a><a href="7.html">令和7年3月4日</a>',
    "/opinions/7.html": "<h1>鳶凧の糸巻きの件</h1><p>鳶凧の糸巻きの代金は、法人税法第22条第2項の収益に当たる。</p>"
    "<table><tr><th>凧<th>割合<tr><td>鳶凧<td>5割</table>",
}


def main():
    store, cite = Path(sys.argv[1]), sys.argv[2]
    with Site() as site:
        site.pages = {
            path: f'<meta charset="utf-8"><div id="main">{body}</div>'.encode()
            for path, body in PAGES.items()
        }
        crawl_into(store, "opinions", HOUKI_TAKO_URL=site.url)
    with connect(store) as tools:
        answers = {
            "status": tools.mirror_status(),
            "search": tools.search(query="鳶凧 糸巻き"),
            "search_by_cite": tools.search(query=cite),
            "read": tools.read(cite=cite),
            "read_by_url": tools.read(cite="https://www.tako.example/opinions/7.html"),
            "trace": tools.trace_article(cite=cite),
            "trace_provision": tools.trace_article(cite="法法22"),
            "check": tools.check_text(text=f"{cite}、令和7年3月5日答申及び令和7年2月30日答申による。"),
            "changes": tools.list_changes(since="2025-03-04", until="2025-03-04"),
        }
    with serving_pages(store) as pages:
        for name, page in {
            "search_page": pages.get("/search", q="鳶凧 糸巻き"),
            "filtered_page": pages.get("/search", q="鳶凧 糸巻き", kind="答申"),
            "provision_page": pages.get("/read", cite="法法22"),
        }.items():
            answers[name] = {"text": page.text, "headings": page.texts("//h2")}
    sys.stdout.write(json.dumps(answers))
