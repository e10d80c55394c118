import pytest
from lxml import etree

from legal.address import LawRef, StatuteAddress
from legal.citations.statute import Setting, citations_in
from legal.layout.blocks import blocks_of
from legal.tracing.delegations import carried_out, delegating_words, subjects_in
from tests.support.citation_examples import FewLaws
from tests.support.law_xml import article, item, paragraph

ACT, ORDER = LawRef("法人税法"), LawRef("法人税法施行令")
PROVIDED = "法第五条第一項に規定する"


def answering(act, order):
    """The order's 項 for each delegation of the Act's 第五条; 0 for none."""
    delegations = list(delegating_words(blocks_of(etree.fromstring(article(5, "", *act)))))
    passages = citations_in(etree.fromstring(article(9, "", *order)), "9", Setting(ORDER, FewLaws(), ["9"]))
    subjects = [
        subject
        for each in passages
        for subject in subjects_in(
            StatuteAddress(ORDER, "9", each.paragraph),
            each.text,
            each.citations,
            lambda place: (place.law, place.article) == (ACT, "5"),
        )
    ]
    answers = carried_out(StatuteAddress(ACT, "5"), delegations, subjects)
    return [int(answers[each].paragraph) if each in answers else 0 for each in delegations]


@pytest.mark.parametrize(
    ("act", "order", "expected"),
    [
        pytest.param(
            ["凧（凧に準ずるものとして政令で定めるものを含む。）の糸のうち政令で定めるものに課する。"],
            [
                f"{PROVIDED}糸のうち政令で定めるものは、絹とする。",
                f"{PROVIDED}凧に準ずるものとして政令で定めるものは、旗とする。",
            ],
            [2, 1],
            id="by the words before, in an aside too",
        ),
        pytest.param(
            [
                "凧師（配慮が要るものとして政令で定めるものに限る。）の竹材（古いものその他政令で定めるものを除く。）"
            ],
            [
                f"{PROVIDED}配慮が要るものとして政令で定めるものは、見習とする。",
                f"{PROVIDED}政令で定める竹材は、笹とする。",
            ],
            [1, 2],
            id="by the noun that もの stands for",
        ),
        pytest.param(
            ["共同で揚げるための凧として政令で定めるものには、課さない。"],
            [
                f"{PROVIDED}政令で定めるものは、連凧とする。",
                f"前項の場合に、{PROVIDED}共同で揚げるための凧として政令で定めるものが破れたときは、届け出る。",
            ],
            [1],
            id="not where the words are only used",
        ),
        pytest.param(
            [paragraph(1, "次の凧に課する。", item(1, "政令で定める和凧"), item(2, "政令で定める和凧"))],
            [
                "法第五条第一項第二号に規定する政令で定める和凧は、甲とする。",
                "法第五条第一項第一号に規定する政令で定める和凧は、乙とする。",
            ],
            [2, 1],
            id="by the 号",
        ),
        pytest.param(
            ["政令で定める場合には、政令で定める期間は揚げない。当該政令で定める期間は、延ばせる。"],
            [
                "凧は、紙で作る。",
                f"{PROVIDED}政令で定める場合は、雨の日とし、同項に規定する政令で定める期間は、一日とする。",
            ],
            [2, 2, 2],
            id="two in one 項, and one said again",
        ),
        pytest.param(
            ["政令で定めるところにより選択をした凧には、課さない。"],
            [
                "法第五条第一項の規定の適用を受けようとする者は、凧を見せる。",
                f"{PROVIDED}凧の選択は、書面でする。",
            ],
            [2],
            id="a procedure, by its topic",
        ),
        pytest.param(
            ["収益事業に課する。", "前項の収益事業の範囲は、政令で定める。"],
            ["凧は、紙で作る。", "法第五条第一項の収益事業は、凧の販売とする。"],
            [2],
            id="under the 項 that it speaks of",
        ),
        pytest.param(
            ["政令で定める要件を満たす凧に課する。"],
            [
                "凧は、紙で作る。",
                "法第七条において準用する法第五条第一項に規定する政令で定める要件は、無地とする。",
            ],
            [0],
            id="not what answers a 準用",
        ),
        pytest.param(
            ["政令で定める日に納める。", "前項の規定の適用に関し必要な事項は、政令で定める。"],
            ["凧は、紙で作る。", f"{PROVIDED}政令で定める金額は、百円とする。"],
            [0, 0],
            id="not an answer to something else",
        ),
    ],
)
def test_a_delegation_is_matched_to_its_paragraph(act, order, expected):
    assert answering(act, order) == expected


@pytest.mark.parametrize(
    ("text", "articles"),
    [
        ("法人税法第七条第一項、第五条の規定による改正後の同法第八条", ["7", None, "8"]),
        ("法人税法第三条、第五条の規定による改正後の同法第八条", ["3", None, "8"]),
        ("法人税法第七条及び第五条の規定", ["7", None]),
        ("法人税法第三条及び第五条の規定", ["3", "5"]),
        ("附則第三条及び第五条の規定による改正後の規定", ["3", "5"]),
    ],
)
def test_a_bare_article_in_an_amending_acts_supplement_is_that_acts_own(text, articles):
    setting = Setting(ACT, FewLaws(), ["52"], amending=True)
    (passage,) = citations_in(etree.fromstring(article(52, "", text)), "52", setting)
    assert [each.place and each.place.article for each in passage.citations] == articles
