"""Each derivation is pinned to its output, and a new one needs only a table, a function and an entry."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from store.codec import decompress
from store.derivations import DERIVATIONS, Derivation
from store.editions import Edition, WholeEdition
from store.ingest import derived_rows
from store.laws import mirrored_laws, timeline_of
from store.location import Location
from store.reader import open_reader
from tests.legal.tracing.test_relations import EXAMPLES as RELATION_EXAMPLES
from tests.support.builder import build_store
from tests.support.client import houki
from tests.support.egov import Egov
from tests.support.history_examples import letter_store
from tests.support.law_xml import article
from tests.support.period_examples import period_store
from tests.support.statute_examples import add_examples
from tests.support.stores import sql
from tests.support.tracing_examples import add_tracing_examples, tracing_store

# If the code changed, raise the version in store/derivations.py and pin the new digest under it:
# stores keep the old rows until then. Replace a digest in place only when the examples changed.
PINNED = {
    ("cases", 1): "80bc8c3a167919da",
    ("document_bodies", 6): "df28b0ac1b4025a2",
    ("provision_index", 3): "2968efd5e27bffe7",
    ("passage_index", 3): "dd350799545ccd07",
    ("provision_spans", 3): "ab1b5dfab0efe078",
    ("guidance_references", 3): "8f999a0a3a6f31c4",
    ("transitional_rules", 2): "2c8fadfbaa31f764",
    ("judgment_citations", 1): "74d18275c43fdc8f",
    ("statute_references", 3): "a6182d5ff5a019ad",
    ("last_days", 1): "36bf84738f653f99",
    ("wording_digests", 1): "0a117caa794c9164",
    ("letter_references", 1): "385f21ee738d42fb",
    ("act_stages", 2): "8735d94f91f11c2b",
    ("order_answers", 1): "8836097d09d681b7",
    ("defined_terms", 1): "f9ac919af12ea343",
}
# Keys depend on the order of a crawl, so each is replaced by what it stands for.
NAMES_OF_KEYS = {
    "document": "SELECT doc_type || doc_id FROM documents WHERE id = derived.document",
    "law": "SELECT law_id FROM laws WHERE id = derived.law",
    "revision": "SELECT stamp FROM revisions WHERE id = derived.revision",
    "source": "SELECT hex(digest) FROM provisions WHERE id = derived.source",
    "provision": "SELECT hex(digest) FROM provisions WHERE id = derived.provision",
    "passage": "SELECT doc_id || passages.title FROM passages JOIN documents ON documents.id = document"
    " WHERE passages.id = derived.passage",
}


def rows_of(path, table):
    with closing(sqlite3.connect(path)) as connection:
        if connection.execute("SELECT type FROM pragma_table_list(?)", [table]).fetchone() == ("virtual",):
            connection.execute(f"CREATE VIRTUAL TABLE temp.tokens USING fts5vocab(main, {table}, col)")
            table = "tokens"
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
        values = [f"({NAMES_OF_KEYS[name]})" if name in NAMES_OF_KEYS else name for name in columns]
        rows = connection.execute(f"SELECT {', '.join(values)} FROM {table} AS derived")
        return sorted(json.dumps(row, default=lambda stored: decompress(stored).decode()) for row in rows)


@pytest.fixture(scope="module")
def stores(example_store, tmp_path_factory):
    folder = tmp_path_factory.mktemp("derivations")
    with Egov() as egov:  # a law with one 条 for each wording of a relation
        texts = ["凧とする。"] * 9 + [text for text, _ in RELATION_EXAMPLES]
        egov.add("凧法", *(article(number, "", text) for number, text in enumerate(texts, start=1)))
        build_store(folder / "relations.db", "laws", egov=egov)
    return [example_store, period_store(folder), tracing_store(folder), folder / "relations.db"]


@pytest.mark.parametrize("derivation", DERIVATIONS, ids=lambda each: each.name)
def test_the_version_is_raised_when_the_output_changes(stores, derivation, tmp_path):
    if derivation.name == "letter_references":  # the other examples' 改正通達 cite nothing
        stores = [letter_store(tmp_path)]
    rows = [row for path in stores for row in rows_of(path, derivation.name)]
    assert rows
    digest = sha256("\n".join(rows).encode()).hexdigest()[:16]
    assert digest == PINNED.get((derivation.name, derivation.version))


def test_a_short_name_may_be_longer_than_the_long_title_that_it_stands_for(tmp_path):
    title = "角凧職人及び奴凧職人養成法施行規則"
    with Egov() as egov:
        egov.add(title, article(1, "", "凧とする。"))
        naming = article(1, "", f"{title}（以下「新{title}」という。）による。")
        egov.add("糸法", naming, article(2, "", f"糸には、新{title}第一条の規定は、適用しない。"))
        path = build_store(tmp_path / "houki.db", "laws", egov=egov)
    cited = "SELECT title, article FROM statute_references JOIN laws ON laws.id = law"
    assert sql(path, cited) == [(title, "1")]


def test_a_whole_edition_answers_as_the_store_does(example_store):
    with open_reader(Location(example_store)) as reader:
        texts = {key: decompress(xml) for key, xml in reader.rows("SELECT id, xml FROM provisions")}
        timelines = [(law, timeline_of(reader, law.id)) for law in mirrored_laws(reader)]
        held = [
            (reader, law, timeline, each, each.day) for law, timeline in timelines for each in timeline.held
        ]
        assert held
        for fields in held:
            edition, whole = Edition(*fields), WholeEdition(*fields, texts)
            for each in edition.contents:
                place = each.num, each.suppl_index, each.kind
                assert whole.find(*place) == edition.find(*place)
                assert whole.texts_in_part(each.suppl_index) == edition.texts_in_part(each.suppl_index)
            assert whole.in_supplements(1, 3) == edition.in_supplements(1, 3)


def paragraph_count(provision):
    return [(len(provision.element.findall("Paragraph")),)]


@pytest.fixture
def add_derivation(filled, monkeypatch):
    registry = list(DERIVATIONS)
    for module in ("store.derivations", "store.ingest.deriving"):
        monkeypatch.setattr(f"{module}.DERIVATIONS", registry)

    def add(name):
        sql(filled, f"CREATE TABLE {name} (source, since, until, paragraphs)")
        registry.append(Derivation(name, 1, f"{__name__}:paragraph_count"))

    return add


def test_migrate_builds_a_new_derivation_and_leaves_the_others(filled, add_derivation):
    add_derivation("counts")
    sql(filled, "DELETE FROM statute_references")
    assert houki("status", "--json").json["state"] == "old"
    assert "rebuilt: counts)" in houki("migrate").out
    in_force = sql(filled, "SELECT DISTINCT provision FROM provision_spans ORDER BY 1")
    assert sql(filled, "SELECT DISTINCT source FROM counts ORDER BY 1") == in_force
    assert sql(filled, "SELECT max(paragraphs) > 1 FROM counts") == [(1,)]
    assert sql(filled, "SELECT * FROM statute_references") == []


def test_derivations_share_one_parse_of_each_provision(filled, add_derivation, monkeypatch):
    parsed, parse = [], derived_rows.parse_xml
    monkeypatch.setattr(derived_rows, "parse_xml", lambda xml: parsed.append(xml) or parse(xml))
    add_derivation("first")
    houki("migrate")
    alone = len(parsed)
    add_derivation("second")
    sql(filled, "UPDATE derivations SET version = 0 WHERE name IN ('first', 'statute_references')")
    assert "rebuilt: statute_references, first, second)" in houki("migrate").out
    assert len(parsed) == 2 * alone > 0


def test_a_crawl_keeps_a_new_derivation_up_to_date(filled, add_derivation, egov, build):
    add_derivation("counts")
    houki("migrate")
    newest = "SELECT max(id) FROM provisions"
    before = sql(filled, newest)
    add_examples(egov)
    add_tracing_examples(egov)
    build("laws", "--refresh")
    assert sql(filled, "SELECT max(source) FROM counts") == sql(filled, newest) != before
    assert sql(filled, "SELECT * FROM pending_derivations") == []
