"""Each example page against the JSON beside it. To cover a new layout, add a page and link it from its index."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from legal.sources import GUIDANCE_SOURCES, DocType
from legal.tsutatsu import tsutatsu_by_key
from store.documents import body_of, newest_documents
from store.location import Location
from store.reader import open_reader
from tests.support.nta_examples import EXAMPLES


def read_as(guidance, reader, filed):
    body = body_of(reader, filed)
    read = {"id": filed.doc_id, "taxonomies": filed.taxonomies} | asdict(body)
    if filed.doc_type is DocType.TSUTATSU:
        query = "SELECT tsutatsu, number FROM clauses WHERE document = ? ORDER BY id"
        read["clauses"] = [
            guidance.nta_get_tsutatsu(name=tsutatsu_by_key(key).title, clause=number, format="json")["clause"]
            for key, number in reader.rows(query, filed.id)
        ]
    return json.loads(json.dumps({key: value for key, value in read.items() if value}))


@pytest.mark.parametrize("doc_type", [source.doc_type for source in GUIDANCE_SOURCES])
def test_pages_are_read_as_reviewed(guidance, doc_type):
    with open_reader(Location(Path(guidance.mirror_status()["path"]))) as reader:
        read = {filed.path: read_as(guidance, reader, filed) for filed in newest_documents(reader, doc_type)}
    assert read
    files = {path: (EXAMPLES / path[1:]).with_suffix(".json") for path in read}
    unreviewed = [path for path in read if not files[path].exists()]
    for path in unreviewed:
        files[path].parent.mkdir(exist_ok=True)
        files[path].write_text(json.dumps(read[path], ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    assert not unreviewed, "read the JSON just written beside these pages before you commit it"
    assert read == {path: json.loads(file.read_bytes()) for path, file in files.items()}
