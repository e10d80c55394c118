"""Who cites a 条 of a 附則, or a 別表."""

from datetime import date

import pytest

from research.addresses import resolve
from research.mirror import Location, open_mirror
from research.tracing.trace import trace
from tests.support.builder import build_store
from tests.support.egov import TODAY, Egov
from tests.support.law_xml import appendix, article, item, supplement, table

DAY = date.fromisoformat(TODAY)
ACT = "令和三年三月三一日法律第一一号"
OF_THE_ACT = "附則（令和3年法律第11号）"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("parts") / "houki.db"
    in_both = article(1, "施行期日", "附則第五条の規定は、公布の日から施行する。")
    with Egov() as egov:
        egov.add(
            "法人税法",
            article(1, "凧", "凧の税は、別表第一から別表第三までに定める。"),
            article(2, "糸", "糸の税は、別表第一による。同表の額は、附則第二条の額とする。"),
            supplement(*(article(number, "凧", "凧を揚げる。") for number in (1, 2))),
            supplement(
                in_both,
                article(5, "経過措置", "古い凧は、なお従前の例による。"),
                article(6, "経過措置", "前条の凧は、糸を含む。"),
                article(7, "経過措置", "附則第二条から第六条までの凧は、届け出る。"),
                amend=ACT,
                extract=True,
            ),
            *(appendix(number, table(("凧", "十円"))) for number in (1, 2, 3, 4)),
        )
        egov.add(
            "印紙税法",
            article(1, "独楽", "独楽の税は、別表第四及び附則第五条による。"),
            supplement(
                in_both, article(9, "経過措置", "附則第五条の凧は、独楽とみなす。"), amend=ACT, extract=True
            ),
        )
        egov.add(
            "登録免許税法",
            article(1, "税", "税は、凧に課する。"),
            appendix(1, item(1, "表の通則", table(("番号", "物件"), ("一", "凧"), ("二", "独楽")))),
            appendix(2, item(1, "税率", table(("凧", "十円")))),
        )
        build_store(path, "laws", egov=egov)
    return Location(path)


@pytest.mark.parametrize(
    ("cite", "citing"),
    [
        ("法法別表第一", ["法人税法第1条", "法人税法第2条"]),
        ("法法別表第二", ["法人税法第1条"]),  # inside a range
        ("法法別表第四", []),  # the other law means its own
        ("法法附則2", ["法人税法第2条"]),  # the act's 附則第二条 is another
        (
            f"法人税法{OF_THE_ACT}第5条",
            # The 第1条 that both laws print is listed once; 第9条 is printed only in the other.
            [*(f"法人税法{OF_THE_ACT}第{number}条" for number in (1, 6, 7)), f"印紙税法{OF_THE_ACT}第9条"],
        ),
    ],
)
def test_citing_provisions(store, cite, citing):
    with open_mirror(store) as mirror:
        found = trace(mirror, resolve(mirror, cite, DAY), DAY).cited_by
        assert [each.cite for each in found.between(0, found.total)] == citing


@pytest.mark.parametrize(
    ("cite", "read"),
    [
        ("登録免許税法別表第一第1号", "登録免許税法別表第一"),  # not the 通則 that is tagged as its 第1号
        ("登録免許税法別表第一第2号", "登録免許税法別表第一"),
        ("登録免許税法別表第一の二", "登録免許税法別表第一"),
        ("登録免許税法別表第二第1号", "登録免許税法別表第二第1号"),
    ],
)
def test_a_numbered_row_opens_its_table(store, cite, read):
    with open_mirror(store) as mirror:
        found = resolve(mirror, cite, DAY)
    assert (found.cite, "表の中の行" in found.doubt) == (read, cite != read)
