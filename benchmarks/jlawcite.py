"""The same figures for jlawcite, by those of its commands that need no network."""

import os
import zipfile
from pathlib import Path

from benchmarks.stdio import session
from benchmarks.support import Figures, measured
from benchmarks.workload import KEYWORDS, SHORT_KEYWORDS
from legal.numbering import kanji_label
from store.clock import today


def measure_jlawcite(program: str, bulk: Path, folder: Path, articles: list[tuple[str, str]]) -> Figures:
    xml, parsed, data, db = (folder / name for name in ("xml", "parsed", "data", "jlawcite.db"))
    with zipfile.ZipFile(bulk) as archive:
        archive.extractall(xml)
    listing = f"--csv={xml / 'all_law_list.csv'}"
    env = os.environ | {"JLAWCITE_DATA": str(data), "JLAWCITE_DB": str(db), "HF_HUB_OFFLINE": "1"}
    steps = [
        measured([program, *arguments, listing], env)
        for arguments in (
            ("build", f"--input={xml}", f"--output={parsed}", f"--as-of={today():%Y%m%d}"),
            ("index", f"--data={parsed}"),
            ("export", f"--parsed={parsed}", f"--out={data}"),
        )
    ]
    assert db.exists() and (data / "laws.csv").exists()  # without them, its server starts a download
    with session([program, "mcp"], env) as server:
        server.call("get_law", {"query": "民法"})
        cited = (
            {"citation_text": title + kanji_label(number.replace("の", "_"))} for title, number in articles
        )
        return {
            "import, s": sum(seconds for seconds, _ in steps),
            "largest process, MB": max(megabytes for _, megabytes in steps),
            "store, MB": db.stat().st_size / 1e6,
            "get_law, ms": server.median_ms("get_provision", cited),
            "search, ms": server.median_ms("search_statutes", ({"query": each} for each in KEYWORDS)),
            "two-character search, ms": server.median_ms(
                "search_statutes", ({"query": each} for each in SHORT_KEYWORDS)
            ),
        }
