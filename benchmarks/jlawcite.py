"""The same figures for jlawcite, by those of its commands that need no network.

Its index is built without its graph of citations, which takes most of its import and which no timed call reads.
"""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.stdio import Session, session
from benchmarks.support import Figures, measured
from store.clock import today


@dataclass(frozen=True)
class Jlawcite:
    program: str
    folder: Path  # its import is long, so what it wrote here is used again

    @property
    def is_imported(self) -> bool:
        """Until it is, its server would start a download."""
        return self._store.exists() and (self._data / "laws.csv").exists()

    @property
    def size(self) -> Figures:
        return {"store without citations, MB": self._store.stat().st_size / 1e6}

    @contextmanager
    def serving(self) -> Iterator[Session]:
        assert self.is_imported
        with session([self.program, "mcp"], self._environment) as server:
            server.call("get_law", {"query": "民法"})
            yield server

    def import_from(self, bulk: Path) -> Figures:
        xml, parsed = self.folder / "xml", self.folder / "parsed"
        with zipfile.ZipFile(bulk) as archive:
            archive.extractall(xml)
        listing = f"--csv={xml / 'all_law_list.csv'}"
        steps = [
            measured([self.program, *arguments, listing], self._environment)
            for arguments in (
                ("build", f"--input={xml}", f"--output={parsed}", f"--as-of={today():%Y%m%d}", "--no-cites"),
                ("index", f"--data={parsed}"),
                ("export", f"--parsed={parsed}", f"--out={self._data}"),
            )
        ]
        shutil.rmtree(xml)
        return {
            "import without citations, s": sum(step.seconds for step in steps),
            "import without citations, CPU s": sum(step.cpu_seconds for step in steps),
            "largest process, MB": max(step.megabytes for step in steps),
        }

    @property
    def _data(self) -> Path:
        return self.folder / "data"

    @property
    def _store(self) -> Path:
        return self.folder / "jlawcite.db"

    @property
    def _environment(self) -> dict[str, str]:
        places = {"JLAWCITE_DATA": str(self._data), "JLAWCITE_DB": str(self._store)}
        return os.environ | places | {"HF_HUB_OFFLINE": "1"}
