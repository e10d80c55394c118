import io

import pytest

from tests.support.client import houki

MEMO = "# メモ\r\n\r\n法法22②\r\nそして、法人税法第999条。\r\n"


@pytest.fixture
def check(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data, *options):
        (tmp_path / "memo.md").write_bytes(data)
        return houki("check", "memo.md", *options)

    return run


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-8", ()), ("utf-8-sig", ()), ("cp932", ("--encoding", "cp932"))]
)
def test_each_citation_has_its_line_column_and_verdict(check, encoding, options):
    ran = check(MEMO.encode(encoding), *options)
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "memo.md:4:5: not_found: 法人税法第999条 - 法人税法に第999条はありません",
        "memo.md:3:1: found: 法法22② - 法人税法 （所得の金額）",
        "2 citations: 1 found, 1 not_found",
    ]


def test_at_and_json(check):
    assert check("法法127の2".encode()).status == 0
    ran = check("法法127の2".encode(), "--at", "2021-12-01", "--json")
    assert (ran.status, ran.json["summary"]["not_found"], ran.json["citations"][0]["line"]) == (1, 1, 1)


def test_standard_input(filled, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("法法34".encode())))
    assert houki("check", "-").out.startswith("<stdin>:1:1: found")


def test_an_empty_file_has_nothing_wrong(check):
    assert check(b"").status == 0


@pytest.mark.parametrize(
    ("data", "why"),
    [(MEMO.encode("cp932"), "--encoding"), (b"a" * 2_000_001, "2,000,000"), (b"a\0", "NUL")],
    ids=range(3),
)
def test_a_file_that_cannot_be_read_says_why(check, data, why):
    ran = check(data)
    assert (ran.status, why in ran.err, ran.out) == (2, True, "")


def test_a_missing_store_is_no_verdict(check, filled):
    filled.unlink()
    ran = check(MEMO.encode())
    assert (ran.status, ran.out, "there is no store" in ran.err) == (1, "", True)
