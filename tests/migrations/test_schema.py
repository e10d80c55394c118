import pkgutil
from importlib import import_module

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from migrations.upgrade import alembic_config, upgrade
from store import tables
from store.location import Location
from store.reader import SCHEMA_REVISION
from store.tables.base import metadata
from store.writer import open_writer


def test_the_program_expects_the_last_revision():
    assert ScriptDirectory.from_config(alembic_config()).get_heads() == [SCHEMA_REVISION]


def test_the_migrations_build_the_tables_as_declared(db):
    for module in pkgutil.iter_modules(tables.__path__):
        import_module(f"store.tables.{module.name}")
    with open_writer(Location(db)) as writer:
        upgrade(writer)
        with writer.transaction() as tx:
            full_text = tuple(
                tx.values("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'")
            )
            options = {
                "include_name": lambda name, kind, _: kind != "table" or not name.startswith(full_text)
            }
            assert compare_metadata(MigrationContext.configure(tx.alchemy, opts=options), metadata) == []
