from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from legal.layout.brackets import bracket_spans
from legal.layout.spans import Mark, MarkedText, Span
from render.labels import said
from render.links import Links
from render.marks import marked

_EDGES = st.tuples(st.integers(0, 20), st.integers(0, 20)).map(sorted)
_MARKS = st.sampled_from([Mark.REFERENCE, Mark.TERM, Mark.ADDED, Mark.MATCH])


@given(st.text('（）第三条<>&"', min_size=20, max_size=20), st.lists(st.tuples(_EDGES, _MARKS), max_size=5))
def test_however_marks_overlap_the_html_is_well_formed_and_the_text_is_kept(text, marks):
    spans = [Span(start, end, mark, '"><b>') for (start, end), mark in marks]
    tree = etree.fromstring(
        f"<p>{marked(MarkedText(text, (*spans, *bracket_spans(text))), Links(), figures=True)}</p>"
    )
    assert "".join(tree.itertext()) == text
    assert tree.xpath("//a//a | //b") == []
    assert len(tree.xpath("//*[starts-with(@class, 'bracket')]")) == len(bracket_spans(text))


def test_a_message_is_put_in_a_readers_words():
    html = said("<b> 2026-04-01 の本文がローカル DB にありません。`houki crawl --law=DB` で取得できます")
    words = "".join(etree.fromstring(f"<p>{html}</p>").itertext())
    assert words == "<b>令和8年4月1日の本文が収録データにありません。houki crawl --law=DB で取得できます"
