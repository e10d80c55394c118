"""Marks that tie a test to items of specs/: `@verify(4, 16)` covers SPEC-EGOV-VERIFY-CITATIONS-004 and -016."""

import pytest

PREFIXES = {
    "abbreviation": "SPEC-NTA-RESOLVE-ABBREVIATION",
    "kaisei": "SPEC-NTA-SEARCH-KAISEI-TSUTATSU",
    "references": "SPEC-EGOV-GET-ARTICLE-REFERENCES",
    "verify": "SPEC-EGOV-VERIFY-CITATIONS",
}


def _mark(name):
    return lambda *numbers: pytest.mark.spec(*(f"{PREFIXES[name]}-{number:03}" for number in numbers))


abbreviation, kaisei, references, verify = map(_mark, PREFIXES)


def steps(answer):
    """`next_actions` without their reasons, which every one must have."""
    assert all(step["reason"] for step in answer["next_actions"])
    return [(step["action"], step.get("example")) for step in answer["next_actions"]]


def issues(error):
    assert error["code"] == "INVALID_ARGUMENT"
    return [(issue["path"], issue["message"]) for issue in error["detail"]["issues"]]
