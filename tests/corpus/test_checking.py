"""The shared cases for check_text. Those that need a law outside the core corpus are left to the benchmark."""

import json

import pytest

from benchmarks.checking import case_passes
from tests.support.corpus import SHARED

pytestmark = pytest.mark.xdist_group("corpus")


def lacks_a_law(answer):
    reasons = (each.get("reason", "") for each in answer["citations"])
    return any(
        "の時点の本文がローカル DB にありません" in reason or "法令一覧に無い" in reason for reason in reasons
    )


def test_the_cases_that_the_store_can_answer(corpus):
    lines = (SHARED / "cases" / "check.jsonl").read_text(encoding="utf-8").splitlines()
    answers = [(case, corpus.check_text(text=case["text"])) for case in map(json.loads, lines)]
    answerable = [(case, answer) for case, answer in answers if not lacks_a_law(answer)]
    assert len(answerable) > 0.8 * len(answers)
    assert [case["text"] for case, answer in answerable if not case_passes(case, answer)] == []
