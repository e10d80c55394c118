"""What a 備考 says of a 通達's abolition."""

import pytest

from crawler.guidance.page import parse_page
from crawler.nta.kobetsu import rows_of
from crawler.sites import NTA
from tests.support.nta_examples import page_saying


@pytest.mark.parametrize(
    ("remark", "abolition", "day"),
    [
        ("令和5年6月20日廃止", "令和5年6月20日廃止", "2023-06-20"),
        ("廃止（令和5年6月20日）", "廃止（令和5年6月20日）", "2023-06-20"),
        ("廃止（令和4年4月1日付通達まで掲載）", "廃止", None),
        ("令和5年6月20日一部廃止", None, None),
    ],
)
def test_a_remark_is_read(remark, abolition, day):
    cells = f'<td>（平成2年3月4日）</td><td><a href="01.htm">独楽について</a></td><td>{remark}</td>'
    page = parse_page(NTA, "/list.htm", page_saying(f"<table><tr>{cells}</tr></table>"))
    (row,) = rows_of(page)
    assert (row.issued_on, row.abolition, row.abolished_on) == ("1990-03-04", abolition, day)
