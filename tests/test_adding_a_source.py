"""The steps of docs/sources.md, applied to a copy of the source, give a source that every front end can use."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest

ROOT = Path(__file__).parents[1]
CITE = "令和7年3月4日答申"


def add_the_manuals_source(copy):
    manual = (ROOT / "docs" / "sources.md").read_text(encoding="utf-8").partition("## Adding a source")[2]
    kind, entry, spider = map(dedent, re.findall(r"```python\n(.*?) *```", manual, re.DOTALL))
    registry = copy / "legal" / "sources.py"
    code = registry.read_text(encoding="utf-8")
    for opening, addition in (("class DocType(StrEnum):\n", kind), ("GUIDANCE_SOURCES = (\n", f"{entry},\n")):
        assert opening in code
        code = code.replace(opening, opening + indent(addition, "    "))
    registry.write_text(code, encoding="utf-8")
    (copy / "crawler" / "opinions.py").write_text(spider, encoding="utf-8")


@pytest.fixture(scope="module")
def answers(tmp_path_factory, example_store):
    copy = tmp_path_factory.mktemp("source")
    for package in ROOT.glob("*/__init__.py"):
        if package.parent.name not in ("tests", "benchmarks", "docs"):
            shutil.copytree(package.parent, copy / package.parent.name)
    add_the_manuals_source(copy)
    store = shutil.copy(example_store, copy / "houki.db")
    # The working directory comes first on the path, so the copy's packages are the ones imported.
    script = f"import sys; sys.path.append({str(ROOT)!r}); from tests.support.opinions import main; main()"
    ran = subprocess.run(
        [sys.executable, "-c", script, store, CITE], cwd=copy, capture_output=True, check=False
    )
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)


def test_it_is_crawled_and_counted(answers):
    assert answers["status"]["sources"]["opinions"]["counts"]["documents"] == 1


def test_it_is_found_by_its_words_and_by_its_cite(answers):
    for search in (answers["search"], answers["search_by_cite"]):
        assert CITE in json.dumps(search, ensure_ascii=False)
    assert [(hit["cite"], hit["docType"]) for hit in answers["search"]["guidance"]] == [(CITE, "opinion")]


def test_it_is_read_by_its_cite_and_by_its_url(answers):
    for read in (answers["read"], answers["read_by_url"]):
        assert (read["cite"], read["title"]) == (CITE, "鳶凧の糸巻きの件")
        assert "|鳶凧|5割|" in read["text"]


def test_it_is_traced_from_the_provision_and_to_it(answers):
    assert answers["trace_provision"]["guidance"][-1]["cite"] == CITE
    [reference] = answers["trace"]["references"]
    assert [target["cite"] for target in reference["targets"]] == ["法人税法第22条第2項"]


def test_its_citations_are_checked(answers):
    assert [each["status"] for each in answers["check"]["citations"]] == ["found", "unchecked", "not_found"]


def test_it_is_listed_as_a_change(answers):
    assert CITE in [each["cite"] for each in answers["changes"]["changes"]]


def test_it_has_a_group_on_the_search_page_and_stands_beside_the_provision(answers):
    for page in ("search_page", "filtered_page"):
        assert "鳶凧の糸巻きの件" in answers[page]["text"]
        assert any(heading.startswith("答申") for heading in answers[page]["headings"])
    assert "凧審査会の答申" in answers["provision_page"]["text"]
