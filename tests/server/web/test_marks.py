import pickle
import re
from datetime import date
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from legal.layout.brackets import bracket_spans
from legal.layout.spans import Mark, MarkedText, Span
from legal.text.messages import Command, worded
from render.labels import plainly, said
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
    template = "{} {} の本文が{store} にありません。"
    message = worded(template, "<b>{DB}", date(2026, 4, 1)) + worded(
        "{} で取得できます", Command("houki crawl --law=<i>")
    )
    assert (
        message
        == "<b>{DB} 2026-04-01 の本文がローカル DB にありません。`houki crawl --law=<i>` で取得できます"
    )
    html = said(pickle.loads(pickle.dumps(message)))
    words = "".join(etree.fromstring(f"<p>{html}</p>").itertext())
    assert words == "<b>{DB}令和8年4月1日の本文が収録データにありません。houki crawl --law=<i> で取得できます"
    assert plainly(message) == words


def test_what_a_user_wrote_is_not_reworded():
    assert said(worded("「{}」はありません", "DB since 2026-04-01")) == "「DB since 2026-04-01」はありません"


def test_no_message_of_research_spells_out_what_the_pages_reword():
    sources = (path for path in (Path(__file__).parents[3] / "research").rglob("*.py"))
    spelled = re.compile("ローカル DB|この DB|`[{]")
    assert [path.name for path in sources if spelled.search(path.read_text(encoding="utf-8"))] == []
