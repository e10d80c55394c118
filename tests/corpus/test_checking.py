"""The shared cases for check_text."""

import pytest

from benchmarks.checking import case_passes, cases_in

pytestmark = pytest.mark.xdist_group("corpus")

# These need a law that the core corpus lacks, and are left to the benchmark. Each is named by words of its text.
LEFT_OUT = {
    "国家賠償法1\n条9項": "国家賠償法",
    "国家\n公務員法第100条": "国家公務員法",
    "破産法上の否認": "破産法",
    "育児･介護休業法第5条": "育児・介護休業法",
    "1人当たり5,000円以下の飲食費は交際費等から除かれる（措法61の4⑥二": "租税特別措置法施行令",
}


def test_every_case_but_those_named(corpus):
    cases = cases_in("check.jsonl")
    assert [sum(words in case["text"] for case in cases) for words in LEFT_OUT] == [1] * len(LEFT_OUT)
    kept = [case for case in cases if not any(words in case["text"] for words in LEFT_OUT)]
    assert [
        case["text"] for case in kept if not case_passes(case, corpus.check_text(text=case["text"]))
    ] == []


def test_every_layout(corpus):
    cases = cases_in("check-layouts.jsonl")
    assert [
        case["kind"] for case in cases if not case_passes(case, corpus.check_text(text=case["text"]))
    ] == []
