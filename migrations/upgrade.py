"""Bringing a store to this program's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from store.ingest.derived import rebuild_derived
from store.writer import Transaction, Writer


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade_schema(tx: Transaction, revision: str = "head") -> None:
    config = alembic_config()
    config.attributes["connection"] = tx.alchemy
    command.upgrade(config, revision)


def upgrade(writer: Writer) -> list[str]:
    """One transaction, so a kill leaves the old format whole. Returns the indexes that were rebuilt."""
    with writer.transaction() as tx:
        upgrade_schema(tx)
        rebuilt = rebuild_derived(tx)
    writer.compact_if_asked()
    return rebuilt
