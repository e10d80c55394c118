import pytest

from legal.citations.dictionary import Dictionary
from legal.guidance.citations import citations_in_guidance, guidance_targets
from legal.guidance.tsutatsu import find_tsutatsu
from legal.sources import DocType

HOJIN = find_tsutatsu("法基通").key


@pytest.mark.parametrize(
    ("doc_type", "taxonomy", "text", "expected"),
    [
        (DocType.QA, "hojin", "法第34条、基通9-2-9", [("法人税法", "", "34"), ("法基通", "", "9-2-9")]),
        (DocType.JIMU_UNEI, "hojin", "法第68条による。", []),
        (
            DocType.JIMU_UNEI,
            "hojin",
            "国税通則法（以下「法」という。）による。法第68条",
            [("国税通則法", "", "68")],
        ),
        (
            DocType.TSUTATSU,
            HOJIN,
            "その利益は、9-2-9の例による。（平19年課法2-3、課審5-11により改正）",
            [("法基通", "", "9-2-9")],
        ),
        (
            DocType.QA,
            "hojin",
            "法基通9-2-9から9-2-11まで",
            [("法基通", "", "9-2-9"), ("法基通", "", "9-2-11"), ("法基通", "9-2-11", "9-2-9")],
        ),
        (DocType.QA, "shohi", "平成28年改正法附則第52条", [("附則 2016法律", "", "52")]),
    ],
)
def test_targets(doc_type, taxonomy, text, expected):
    targets = guidance_targets(text, citations_in_guidance(text, Dictionary(), doc_type, taxonomy))
    assert [target[:3] for _, target in targets] == expected
