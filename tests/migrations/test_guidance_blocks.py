"""The flat text that releases stored becomes blocks, with or without the pages that it was read from."""

import json
import lzma

import pytest

from legal.guidance.documents import wording_of
from legal.guidance.tsutatsu import find_tsutatsu
from legal.layout.blocks import BlockKind
from store.clauses import clause_by_key
from store.documents import body_of, every_document
from store.guidance_versions import clause_versions
from store.location import Location
from store.reader import open_reader
from tests.migrations.test_released_stores import STORES
from tests.support.client import houki
from tests.support.stores import sql

CLAUSES = "SELECT document, number, {} FROM clauses ORDER BY document, id"
HISTORY = "SELECT id FROM past_versions UNION ALL SELECT kind || document || day FROM document_changes"


def released(db, store_format):
    db.write_bytes(lzma.decompress((STORES / f"{store_format}.db.xz").read_bytes()))


def migrate():
    ran = houki("migrate")
    assert ran.status == 0, ran.err


@pytest.mark.parametrize("store_format", ["0004", "0007"])
@pytest.mark.parametrize("has_pages", [True, False])
def test_the_words_stay_as_they_were(db, store_format, has_pages):
    released(db, store_format)
    texts = {key: wording_of(text) for key, text in sql(db, "SELECT document, text FROM document_bodies")}
    clauses = [
        (document, number, "\n".join(each["text"] for each in json.loads(paragraphs)))
        for document, number, paragraphs in sql(db, CLAUSES.format("paragraphs"))
    ]
    if not has_pages:
        sql(db, f"DELETE FROM {'nta_files' if store_format == '0004' else 'site_files'}")
    migrate()
    with open_reader(Location(db)) as reader:
        assert {held.id: wording_of(body_of(reader, held).text) for held in every_document(reader)} == texts
        assert clauses == [
            (document, number, clause_by_key(reader, key).clause.text)
            for document, number, key in reader.rows(CLAUSES.format("id"))
        ]


def test_every_version_gains_its_structure_and_no_change_is_added(db):
    released(db, "0007")
    history = sql(db, HISTORY)
    migrate()
    assert sql(db, HISTORY) == history
    with open_reader(Location(db)) as reader:
        [unchanged] = clause_versions(reader, find_tsutatsu("消基通"), "1-1-1")
        versions = clause_versions(reader, find_tsutatsu("消基通"), "1-1-3")
    assert unchanged.until is None
    tables = [
        block.plain for each in versions for block in each.clause.blocks if block.kind is BlockKind.TABLE
    ]
    assert ["二百メートル" in text for text in tables] == [False, True]
