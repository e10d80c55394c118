"""What every crawl would pay for again, and no test here is about."""

import shutil
from functools import partial

import pytest

from cli.writing import writing
from migrations.upgrade import upgrade
from store.location import Location
from tests.support.client import crawl_into


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "houki.db"
    with writing(Location(path)) as writer:
        upgrade(writer)
    return path


@pytest.fixture
def crawl(db, empty_store):
    """Starts from a store that has its tables already."""
    shutil.copy(empty_store, db)
    return partial(crawl_into, db)


@pytest.fixture(autouse=True)
def no_authorities(tmp_path, monkeypatch):
    """Loading the system's certificates takes longer than a small crawl."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
