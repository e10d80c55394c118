"""Bringing a store to this program's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from store.ingest.deriving import MIGRATING, begin_rebuilding, finish_rebuilding, merge_search_indexes
from store.ingest.progress import Progress, Unwatched
from store.reader import SCHEMA_REVISION, Reader, recorded_versions
from store.writer import Transaction, Writer

_UNWATCHED = Unwatched()


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade_schema(tx: Transaction, revision: str = "head") -> None:
    config = alembic_config()
    config.attributes["connection"] = tx.alchemy
    command.upgrade(config, revision)


def is_half_upgraded(reader: Reader) -> bool:
    """Whether an upgrade to this program's format was cut short."""
    has_schema = reader.value("SELECT version_num FROM alembic_version") == SCHEMA_REVISION
    return bool(has_schema) and any(version < 0 for version in recorded_versions(reader).values())


def upgrade(writer: Writer, progress: Progress = _UNWATCHED) -> list[str]:
    """Returns the derivations that were rebuilt.

    The schema changes in one transaction. What follows commits as it goes, and the next call carries on.
    """
    with writer.transaction() as tx:
        upgrade_schema(tx)
        outdated = begin_rebuilding(tx, progress)
    finish_rebuilding(writer, progress, outdated)
    merge_search_indexes(writer)
    if writer.is_due_compaction:
        progress.stage(MIGRATING, "compacting the file", None)
        writer.compact()
    return [each.name for each in outdated]
