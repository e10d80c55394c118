"""Which period's text a claim is compared with, and what the 別紙 says of it."""

import pytest

from legal.text.periods import parse_period
from research.checking.check import check
from research.checking.cited_texts import cited_texts
from research.mirror import Location, open_mirror, today
from tests.support.period_examples import period_store


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    with open_mirror(Location(period_store(tmp_path_factory.mktemp("dating")))) as opened:
        yield opened


@pytest.mark.parametrize(("period", "notices"), [("令和5年3月期", ["not_held"]), ("令和9年3月期", [])])
def test_the_appendix_says_when_it_prints_a_later_text_than_the_periods(mirror, period, notices):
    cited = check(mirror, "措法1", today()).citations
    (text,), _ = cited_texts(mirror, [(each, parse_period(period)) for each in cited])
    assert [each.kind for each in text.notices] == notices
