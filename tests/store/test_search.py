"""With expansion off, the index agrees with a scan of the folded text."""

import random
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal.search_query import split_terms, term_of
from legal.search_text import fold
from store.clock import today
from store.location import Location
from store.reader import open_reader
from store.search.provisions import Filters
from store.search.statutes import search_statutes
from tests.support.client import crawl_into
from tests.support.egov import Egov
from tests.support.law_xml import article

ALPHABET = "凧糸取り消し附付aＡOR\"*^:-（、%'"
_choose = random.Random(0)
TEXTS = {str(n): "".join(_choose.choices(ALPHABET, k=60)) for n in range(1, 81)}


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    path = tmp_path_factory.mktemp("search") / "houki.db"
    with Egov() as egov:
        egov.add("見本法", *(article(num, "", escape(text)) for num, text in TEXTS.items()))
        crawl_into(path, "laws", HOUKI_EGOV_URL=egov.url)
    with open_reader(Location(path)) as opened:
        yield opened


@given(st.lists(st.text(ALPHABET, min_size=1, max_size=4), min_size=1, max_size=2))
def test_search_is_a_substring_scan(reader, words):
    typed = split_terms(" ".join(words))
    wanted = [" ".join(fold(word).split()) for word in typed]
    if typed:
        terms = [term_of(each, expand=False) for each in typed]
        hits = search_statutes(reader, terms, Filters(today()), expand=False).between(0, len(TEXTS))
        found = {reader.value("SELECT num FROM provisions WHERE id = ?", hit.provision) for hit in hits}
        folded = {num: " ".join(fold(text).split()) for num, text in TEXTS.items()}
        assert found == {num for num, text in folded.items() if all(word in text for word in wanted)}
