"""The recorded sites at ../shared, where that folder exists."""

import hashlib
import importlib.util
import io
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from store.derivations import DERIVATIONS
from tests.support.site import Reply

_ROOT = Path(__file__).absolute().parents[2]
SHARED = _ROOT.parent / "shared"
_WRITING_A_STORE = {"crawler", "formats", "legal", "migrations", "store", "workers", "tests/support"} | {
    "/".join(each.build.split(".")[:2]) for each in DERIVATIONS if each.build.startswith("research.")
}


@cache
def replica_module():
    source = SHARED / "replica" / "replica.py"
    if not source.exists():
        pytest.skip("the corpus is not at ../shared")
    spec = importlib.util.spec_from_file_location("replica", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def digest_of_store_inputs():
    """Changes with anything that decides what a store of the corpus holds."""
    code = [
        path for folder in _WRITING_A_STORE for path in (_ROOT / folder).rglob("*.*") if path.suffix != ".pyc"
    ]
    digest = hashlib.sha256()
    for path in (
        *sorted(code),
        _ROOT / "tests" / "conftest.py",
        _ROOT / "uv.lock",
        SHARED / "replica" / "replica.py",
    ):
        digest.update(path.read_bytes())
    digest.update(str([path.stat().st_size for path in sorted((SHARED / "corpus").iterdir())]).encode())
    return digest.hexdigest()[:16]


def recorded_sites(today):
    """The three sites, as `build_store` takes them."""
    module = replica_module()
    replica = module.Replica(today=today)
    handlers = {"egov": module.EgovHandler, "nta": module.NtaHandler, "kfs": module.KfsHandler}
    return {name: _RecordedSite(replica, handler) for name, handler in handlers.items()}


class _RecordedSite:
    """Calls one of the replica's request handlers directly, with no socket."""

    def __init__(self, replica, handler_class):
        self._server, self._handler_class = SimpleNamespace(replica=replica), handler_class

    def answer(self, path):
        reply = Reply()
        handler = object.__new__(self._handler_class)  # its constructor would read from a connection
        handler.server, handler.command, handler.path = self._server, "GET", path
        handler.headers, handler.wfile = {"If-None-Match": None}, io.BytesIO()
        handler.start = lambda status, headers: vars(reply).update(status=status, headers=headers)
        handler.do_GET()
        reply.body = handler.wfile.getvalue()
        return reply
