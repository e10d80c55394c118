"""What a store must record for this program to read it."""

from pathlib import Path

from legal.citations import GRAMMAR_VERSION
from legal.search.folding import FOLDING_VERSION

APPLICATION_ID = 0x484F554B  # "HOUK", in the SQLite header: tells our file from another Alembic user's
# Read off the revisions' file names, `r0001_statutes.py`, so that a reader needs no Alembic to know it.
_REVISION_FILES = (Path(__file__).parents[1] / "migrations" / "versions").glob("r[0-9]*.py")
SCHEMA_REVISION = max(path.name[1:5] for path in _REVISION_FILES)

# What is derived from the stored text, by the version of the code that derives it.
# `houki migrate` rebuilds whatever was derived under an earlier one.
DERIVATIONS = {
    "folding": FOLDING_VERSION,
    "grammar": GRAMMAR_VERSION,
}
