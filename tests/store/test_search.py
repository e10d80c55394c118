"""The index agrees with a scan of the folded text."""

import hashlib
import random
import sqlite3
from contextlib import closing
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal.search.folding import fold
from legal.search.query import split_terms
from legal.search.standing import law_standing, provision_standing
from store.clock import today
from store.derivations import current_versions
from store.location import Location
from store.reader import Reader, open_reader
from store.search.expressions import any_reading
from store.search.indexes import merge_step, tokens_of
from store.search.provisions import Filters, standings_of_matches
from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import article

ALPHABET = "凧糸の取り消し附付aＡOR\"*^:-（、%'"
_choose = random.Random(0)
TEXTS = {str(n): "".join(_choose.choices(ALPHABET, k=60)) for n in range(1, 81)}


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    path = tmp_path_factory.mktemp("search") / "houki.db"
    with Egov() as egov:
        egov.add("見本法", *(article(num, "", escape(text)) for num, text in TEXTS.items()))
        build_store(path, "laws", egov=egov)
    with open_reader(Location(path)) as opened:
        yield opened


@given(st.lists(st.text(ALPHABET, min_size=1, max_size=4), min_size=1, max_size=2))
def test_search_is_a_substring_scan(reader, words):
    typed = split_terms(" ".join(words))
    wanted = [" ".join(fold(word).split()) for word in typed]
    if typed:
        keys = standings_of_matches(reader, any_reading([tuple(wanted)]), Filters(today()))
        found = {reader.value("SELECT num FROM provisions WHERE id = ?", key) for key in keys}
        folded = {num: " ".join(fold(text).split()) for num, text in TEXTS.items()}
        assert found == {num for num, text in folded.items() if all(word in text for word in wanted)}


def test_merging_leaves_one_segment_and_every_row(filled):
    with closing(sqlite3.connect(filled, isolation_level=None)) as connection:
        tx = Reader(connection, Location(filled))
        for key in range(20):
            tx.run("INSERT INTO provision_index(rowid, body) VALUES (?, 'kite')", 10**6 + key)
        while merge_step(tx):
            pass
        assert tx.value("SELECT count(DISTINCT segid) FROM provision_index_idx") == 1
        assert tx.value("SELECT count(*) FROM provision_index('kite')") == 20


def test_the_folding_version_rises_when_its_output_changes():
    """If this fails, stores hold other tokens than queries ask for: raise both indexes' versions, then pin the new digest."""
    characters = "".join(map(chr, (*range(0x20, 0x7F), *range(0x3000, 0x30FF), *range(0xFF01, 0xFF9F))))
    kanji = "".join(
        f"{chr(code)}{kana}" for code in range(0x4E00, 0x9FA6) for kana in "りしけきいれみてえげちせめ"
    )
    standings = [
        provision_standing(law_standing(title, law_type), kind, is_supplementary)
        for title in ("民法", "見本法")
        for law_type in ("Act", "CabinetOrder", "Rule")
        for kind in ("article", "appendix")
        for is_supplementary in (False, True)
    ]
    tokens = tokens_of([characters, kanji, "①‐―〜﨑", "𠮷𠮷田の取り消し", str(standings)])
    digest = hashlib.sha256(str([each.split() for each in tokens]).encode())
    assert (current_versions()["provision_index"], digest.hexdigest()[:12]) == (3, "c97c2e6114d0")


def test_characters_of_any_length_in_utf8_make_whole_tokens():
    tokens = tokens_of(["aé凧𠮷𠮷、糸", "", "取り消しの"])
    assert [each.decode().split() for each in tokens] == [
        ["aé", "é凧", "凧𠮷", "𠮷𠮷", "𠮷", "糸"],
        [],
        ["取消", "消の", "の", "＊の"],
    ]
