"""What every crawl would pay for again, and no test here is about."""

from functools import partial

import pytest

from tests.support.builder import empty_store
from tests.support.client import crawl_into


@pytest.fixture
def crawl(db):
    """Starts from a store that has its tables already."""
    db.write_bytes(empty_store())
    return partial(crawl_into, db)


@pytest.fixture(autouse=True)
def no_authorities(tmp_path, monkeypatch):
    """Loading the system's certificates takes longer than a small crawl."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
