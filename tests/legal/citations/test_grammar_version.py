"""Stores keep the references that the grammar derived, and rebuild them only when its version is raised."""

from hashlib import sha256

from lxml import etree

from legal.address import LawRef
from legal.citations.prose import citations_in_prose
from legal.citations.statute import Setting, citations_in
from legal.guidance.citations import guidance_targets
from store.derivations import current_versions
from tests.support.citation_examples import EXAMPLES, FewLaws
from tests.support.law_xml import article, paragraph, table

DIGESTS = {3: "81f7dc53f6d63eee"}
STATUTE = article(
    5,
    "",
    "糸法第二条第一項第三号イ若しくはロ又は第四号の糸（同法第三条から第六条までの糸を除く。）及び第二条の凧",
    "前項の凧は、前二条及び次条第二項（第三号に係る部分に限る。）の例により、同項の届出をする。",
    "第三条中「第二項」とあるのは「糸法（以下「法」という。）別表第一及び附則第二条」と、法第七条ノ規定",
    "糸法の一部を改正する法律（平成二十八年法律第十五号）附則第二条の糸は、同条第二項による。",
    paragraph(
        5, "次の表の上欄に掲げる糸法の規定中の字句を読み替える。", table(("第四条", "前条", "同法第九条"))
    ),
)


def derived():
    setting = Setting(LawRef("凧法"), FewLaws(), [str(number) for number in range(1, 10)])
    for passage in citations_in(etree.fromstring(STATUTE), "5", setting):
        for each in passage.citations:
            yield f"{each.start} {each.end} {[place.cite for place in each.places]} {each.why}"
    for text, _ in EXAMPLES:
        for offset, target in guidance_targets(text, citations_in_prose(text, FewLaws())):
            yield f"{offset} {tuple(target)}"


def test_the_version_is_raised_when_the_references_change():
    """If only the examples changed, replace the digest. If the grammar did, raise the version and add one."""
    assert (
        sha256("\n".join(derived()).encode()).hexdigest()[:16]
        == DIGESTS[current_versions()["statute_references"]]
    )
