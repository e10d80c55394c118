from html import escape

import pytest

from cli.commands.demo import SOURCES
from cli.demo.circulars import guidance_pages
from cli.demo.statutes import egov_pages
from tests.support.builder import build_store
from tests.support.pages import MARKUP, serving_pages
from tests.support.site import Site


class _IgnoringQueries(Site):
    def answer(self, path):
        return super().answer(path.partition("?")[0])


@pytest.fixture(scope="session")
def kite_store(tmp_path_factory):
    """The demo's store, in which the Q&A's title and question now quote some markup."""
    path = tmp_path_factory.mktemp("kites") / "houki.db"
    with _IgnoringQueries() as site:
        quoting = escape(MARKUP).encode()
        site.pages = egov_pages() | {
            page: body.replace("二十五枚".encode(), quoting).replace("25枚".encode(), quoting)
            for page, body in guidance_pages().items()
        }
        build_store(path, *SOURCES, egov=site, nta=site)
    return path


@pytest.fixture(scope="session")
def kites(kite_store):
    with serving_pages(kite_store) as pages:
        yield pages


@pytest.fixture(scope="session")
def pages(example_store):
    with serving_pages(example_store) as pages:
        yield pages
