"""The recorded examples of periods. They need every revision, which takes minutes to crawl, so the store is named."""

import json
import os
from pathlib import Path

import pytest

from tests.support.client import connect
from tests.support.corpus import SHARED

CASES = SHARED / "cases" / "periods.jsonl"
STORE = os.environ.get("HOUKI_TEST_HISTORY_STORE")


@pytest.mark.skipif(
    not (STORE and CASES.exists()), reason="HOUKI_TEST_HISTORY_STORE names no store of the history corpus"
)
def test_the_recorded_examples():
    with connect(Path(STORE)) as tools:
        for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
            answer = tools.read(**{key: case[key] for key in ("cite", "period") if key in case})
            kinds = [each["kind"] for each in answer["notices"]]
            assert case.get("has", "") in answer["text"], case
            assert "lacks" not in case or case["lacks"] not in answer["text"], case
            assert "certain" not in case or answer["governs"]["certain"] is case["certain"], case
            assert "notice" not in case or case["notice"] in kinds, case
            assert case.get("no_notice") not in kinds, case
