"""Each example page against the JSON beside it. To cover a new layout, add a page and link it from its index."""

import json
from dataclasses import asdict

import pytest

from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.layout.tables import flat_text
from legal.sources import GUIDANCE_SOURCES, KFS_HOST, DocType
from store.commentaries import commentaries_in
from store.documents import body_of, newest_documents
from store.location import Location
from store.reader import open_reader
from tests.support.nta_examples import EXAMPLES, KFS_EXAMPLES


def lines_of(section):
    yield f"[{section.kind} {section.depth}] {section.heading}".strip()
    yield from (f"{block.kind} {block.depth}: {flat_text(block)}" for block in section.blocks)


def read_as(tools, reader, held):
    body = body_of(reader, held)
    read = {"id": held.doc_id, "taxonomies": held.taxonomies} | asdict(body)
    read["sections"] = [line for section in body.sections for line in lines_of(section)]
    read |= {"abolition": held.abolition, "abolished_on": held.abolished_on, "part_of": held.part_of}
    read["explained"] = [f"{each.tsutatsu.abbr}{each.number}" for each in commentaries_in(reader, held)]
    query = "SELECT tsutatsu, number FROM clauses WHERE document = ? ORDER BY id"
    read["clauses"] = [
        tools.nta_get_tsutatsu(name=tsutatsu_by_key(key).title, clause=number, format="json")["clause"]
        for key, number in reader.rows(query, held.id)
    ]
    return json.loads(json.dumps({key: value for key, value in read.items() if value}, default=str))


def reviewed_file(held):
    """A page of a 個別通達 can be read twice: whole, and as clauses."""
    root = KFS_EXAMPLES if held.doc_type.source.host == KFS_HOST else EXAMPLES
    suffix = ".clauses.json" if held.doc_type is DocType.TSUTATSU and held.part_of else ".json"
    return (root / held.path[1:]).with_suffix(suffix)


@pytest.mark.parametrize("doc_type", [source.doc_type for source in GUIDANCE_SOURCES])
def test_pages_are_read_as_reviewed(examples, example_store, doc_type):
    with open_reader(Location(example_store)) as reader:
        read = {
            reviewed_file(held): read_as(examples, reader, held)
            for held in newest_documents(reader, doc_type)
        }
    assert read
    unreviewed = [file for file in read if not file.exists()]
    for file in unreviewed:
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(read[file], ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    assert not unreviewed, "read the JSON just written beside these pages before you commit it"
    assert read == {file: json.loads(file.read_bytes()) for file in read}
