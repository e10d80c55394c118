"""The cite of everything that the store holds reads back as that very thing."""

from datetime import date

import pytest

from legal.address import ClauseAddress
from legal.citations.cites import parse_cite
from research.addresses import find_statute, resolve
from research.documents import document_cite
from research.locating import Locator
from research.mirror import Location, open_mirror
from store.citations.library import Catalogue
from store.clauses import select_clauses
from store.documents import select_documents
from store.laws import mirrored_laws
from tests.support.egov import TODAY

pytestmark = pytest.mark.xdist_group("corpus")
DAY = date.fromisoformat(TODAY)


@pytest.fixture
def mirror(corpus_store):
    with open_mirror(Location(corpus_store)) as opened:
        yield opened


def test_every_provision(mirror):
    library, count = Catalogue(mirror.store, DAY), 0
    for law in mirrored_laws(mirror.store):
        locator = Locator(mirror.store, DAY)
        edition = resolve(mirror, law.law_id, DAY).edition
        for provision in edition.contents:
            cite = locator.address_of(edition, provision).cite
            found = find_statute(mirror, locator, parse_cite(cite, library))
            assert (found.edition.law, found.provision, found.cite) == (law, provision, cite)
            count += 1
    assert count > 20_000


def test_every_clause(mirror):
    clauses = select_clauses(mirror.store, "1")
    for held in clauses:
        cite = ClauseAddress(held.tsutatsu, held.clause.number).cite
        found = resolve(mirror, cite, DAY)
        assert (found.cite, found.clauses[0].tsutatsu) == (cite, held.tsutatsu)
    assert len(clauses) > 10_000


def test_every_document(mirror):
    documents = select_documents(mirror.store, "WHERE doc_type != 'tsutatsu'")
    for document in (each for each in documents if not each.is_garbled):
        assert resolve(mirror, document_cite(mirror.store, document), DAY).document == document
    assert len(documents) > 5_000
    assert sum(each.is_garbled for each in documents) == 8


def test_the_useful_life_of_a_computer(corpus):
    assert corpus.read(cite="耐用年数省令別表第一", rows="パーソナルコンピュータ")["text"].endswith(
        "器具及び備品 › ２　事務機器及び通信機器 › 電子計算機 › パーソナルコンピュータ（サーバー用のものを除く。） › 四"
    )
