from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from legal.citations.dictionary import Dictionary
from legal.citations.models import StatuteCitation
from legal.citations.prose import citations_in_prose
from legal.numbering import as_argument, kanji_label, label, parse_article
from legal.text.dates import ERA_OFFSETS, find_era_date
from legal.text.numerals import parse_number, to_kanji

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
styles = st.sampled_from([str, to_kanji, lambda number: str(number).translate(FULL_WIDTH)])
PIECES = "法人税法 法法 法基通 同法 同条 前項 附則 別表 第 条 項 号 の 二十 3 ２ ② イ 、 ～ - （ ） 「 」 及び から まで 。 ** \n"


@given(st.integers(1, 9999), styles)
def test_a_number_reads_back_in_every_style(number, style):
    assert parse_number(style(number)) == number


@given(st.text("二三九十百千", min_size=1, max_size=5))
def test_only_well_formed_kanji_are_a_number(text):
    number = parse_number(text)
    assert number is None or to_kanji(number) == text


@given(
    st.lists(st.integers(2, 999), min_size=1, max_size=4), st.sampled_from([as_argument, label, kanji_label])
)
def test_an_article_number_reads_back(parts, write):
    num = "_".join(map(str, parts))
    assert parse_article(write(num)) == num


@given(st.dates(date(1873, 1, 1), date(2117, 12, 31)), styles)
def test_an_era_date_reads_back(day, style):
    era, offset = max(
        ((era, offset) for era, offset in ERA_OFFSETS.items() if offset < day.year), key=lambda e: e[1]
    )
    year = "元" if day.year - offset == 1 else style(day.year - offset)
    assert find_era_date(f"（{era}{year}年{style(day.month)}月{style(day.day)}日付）") == day


@given(
    st.integers(1, 999),
    st.integers(2, 20),
    st.integers(1, 20),
    styles,
    st.sampled_from(["第", ""]),
    st.sampled_from(["", "詳しくは", "（", "根拠は、"]),
)
def test_a_citation_is_read_whole_in_every_style(article, branch, paragraph, style, prefix, lead):
    written = f"法人税法{prefix}{style(article)}条の{style(branch)}第{style(paragraph)}項"
    (citation,) = citations_in_prose(f"{lead}{written}による。", Dictionary())
    place = citation.place
    assert (place.law.title, place.article, place.paragraph) == (
        "法人税法",
        f"{article}_{branch}",
        str(paragraph),
    )
    assert (citation.start, citation.end) == (len(lead), len(lead + written))


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=40).map("".join))
def test_any_jumble_gives_spans_inside_it_that_are_placed_or_explained(text):
    for citation in citations_in_prose(text, Dictionary()):
        assert 0 <= citation.start < citation.end <= len(text)
        assert not isinstance(citation, StatuteCitation) or citation.place or citation.why
