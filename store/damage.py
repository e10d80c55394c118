"""Finding a damaged file before a user's question does. Each check raises as reading the damage would."""

from store.codec import decompress
from store.reader import Reader, State, StoreUnavailable

_SAMPLES = 16
# By table. The codec's checksum finds changed bytes, which SQLite's own check cannot see.
_COMPRESSED_COLUMNS = {
    "provisions": "xml",
    "revisions": "outline",
    "passages": "text",
    "site_files": "body",
    "past_files": "body",
}


def check_samples(reader: Reader) -> None:
    """Reads the first row of every table and index, and texts from end to end: about a millisecond."""
    trees = reader.rows(
        "SELECT type, name, tbl_name FROM sqlite_master WHERE rootpage > 0 AND sql NOT LIKE '%INDEX%WHERE%'"
    )
    for tree in trees:
        through = f"INDEXED BY {_quoted(tree['name'])}" if tree["type"] == "index" else "NOT INDEXED"
        reader.run(f"SELECT 1 FROM {_quoted(tree['tbl_name'])} {through} LIMIT 1")
    for table in ("provisions", "passages"):
        last = reader.value(f"SELECT max(id) FROM {table}") or 0
        for step in range(_SAMPLES + 1):
            query = f"SELECT {_COMPRESSED_COLUMNS[table]} FROM {table} WHERE id >= ? ORDER BY id LIMIT 1"
            if stored := reader.value(query, last * step // _SAMPLES):
                decompress(stored)


def check_whole(reader: Reader) -> None:
    """Reads every page and every stored text, of this format or an older one: seconds on the largest store."""
    verdict = reader.value("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StoreUnavailable(State.UNOPENABLE, f"the file is damaged: {verdict.splitlines()[-1]}")
    tables = reader.values("SELECT name FROM sqlite_master")
    for table, column in _COMPRESSED_COLUMNS.items():
        if table in tables:
            for stored in reader.each_value(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL"):
                decompress(stored)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
