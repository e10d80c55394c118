import os
import shutil
import socket
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings

from store.location import PATH_VARIABLES
from tests.support.builder import build_store, built
from tests.support.client import connect, crawl_into
from tests.support.corpus import digest_of_store_inputs, recorded_sites, replica_module
from tests.support.egov import TODAY, Egov
from tests.support.nta_examples import SOURCES, example_pages
from tests.support.site import NtaSite
from tests.support.statute_examples import add_examples

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")

# The tests start some hundred processes, and each would otherwise spend seconds compiling Scrapy or the MCP SDK.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in the same hook
def pytest_collection_modifyitems(items):
    """A file's tests go to one worker, so that its fixtures are made once. Files that share one name a group."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test can reach a real site or the user's store: each site is a port of ours that refuses."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        for variable in ("HOUKI_EGOV_URL", "HOUKI_NTA_URL", "HOUKI_KFS_URL"):
            patch.setenv(variable, f"http://127.0.0.1:{refusing.getsockname()[1]}")
        for variable in (*PATH_VARIABLES, "HOUKI_HTTP_TOKEN", "HOUKI_PUBLIC_URL"):
            patch.delenv(variable, raising=False)
        patch.setenv("HOUKI_DB_PATH", str(tmp_path_factory.mktemp("default") / "houki.db"))
        patch.setenv("HOUKI_TODAY", TODAY)
        yield


@pytest.fixture
def db(tmp_path, monkeypatch):
    """The path of this test's store, which does not exist yet."""
    monkeypatch.setenv("HOUKI_DB_PATH", str(tmp_path / "houki.db"))
    return tmp_path / "houki.db"


@pytest.fixture
def egov(monkeypatch):
    with Egov() as site:
        monkeypatch.setenv("HOUKI_EGOV_URL", site.url)
        yield site


@pytest.fixture
def nta(monkeypatch):
    with NtaSite() as site:
        site.pages = example_pages()
        monkeypatch.setenv("HOUKI_NTA_URL", site.url)
        yield site


@pytest.fixture
def crawl(db):
    """A real crawl, for tests of crawling. Others use `build`."""
    return partial(crawl_into, db)


@pytest.fixture
def build(db, request):
    """`build("laws")` fills this test's store from whichever of the fixtures `egov` and `nta` it has."""
    sites = {name: request.getfixturevalue(name) for name in ("egov", "nta") if name in request.fixturenames}
    return partial(build_store, db, **sites)


@pytest.fixture
def tools(db):
    with connect(db) as connected:
        yield connected


@pytest.fixture(scope="session")
def guidance(tmp_path_factory):
    """Tools over the example pages of all six kinds of guidance."""
    with NtaSite() as site:
        site.pages = example_pages()
        with built(tmp_path_factory.mktemp("guidance"), *SOURCES, nta=site) as connected:
            yield connected


@pytest.fixture(scope="session")
def example_store(tmp_path_factory):
    """The path of a store with the example laws, their history and the example guidance. Not to be changed."""
    path = tmp_path_factory.mktemp("examples") / "houki.db"
    with Egov() as laws, NtaSite() as site:
        add_examples(laws)
        site.pages = example_pages()
        return build_store(path, "everything", "history", egov=laws, nta=site)


@pytest.fixture(scope="session")
def examples(example_store):
    with connect(example_store) as connected:
        yield connected


@pytest.fixture
def filled(example_store, db):
    """This test's store, as a copy of the example store."""
    shutil.copy(example_store, db)
    return db


@pytest.fixture(scope="session")
def corpus_store(request):
    """The path of a store with all of the core corpus. Its users share `xdist_group("corpus")`, so it is made once.

    It takes minutes to build, so pytest's cache keeps it until the code that writes a store changes.
    HOUKI_TEST_STORE names a file to keep it in whatever changes.
    """
    replica_module()  # skips where there is no corpus
    folder = request.config.cache.mkdir("corpus")
    path = Path(os.environ.get("HOUKI_TEST_STORE") or folder / f"{digest_of_store_inputs()}.db")
    if not path.exists():
        for outdated in folder.iterdir():
            outdated.unlink()
        histories = ("--law=消費税法", "--law=法人税法", "--law=刑法")
        partial_store = build_store(
            folder / "partial.db", "everything", "history", *histories, **recorded_sites(TODAY)
        )
        shutil.move(partial_store, path)  # only now, so that an interrupted build is never taken for a store
    return path


@pytest.fixture(scope="session")
def corpus(corpus_store):
    with connect(corpus_store) as connected:
        yield connected


@pytest.fixture
def move_to(egov, monkeypatch):
    """Makes it another day, for the program and for e-Gov."""

    def move(day):
        monkeypatch.setenv("HOUKI_TODAY", day)
        egov.today = day
        egov.requests.clear()

    return move
