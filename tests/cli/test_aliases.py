import pytest

from cli.aliases import ACTIONS, translate
from cli.parser import build_parser


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("", "serve"),
        ("--db-path=x.db", "serve --db-path=x.db"),
        ("--sync", "crawl"),
        ("--bulk-download-by-date 20261201", "crawl --day=20261201"),
        ("--bulk-download-everything --refresh", "crawl everything --refresh"),
        ("--quickstart", "crawl tsutatsu --only=tsutatsu=消費税法基本通達"),
        ("--bulk-download --tsutatsu=法人税基本通達", "crawl tsutatsu --only=tsutatsu=法人税基本通達"),
        ("--bulk-download-qa --qa-topic=shohi,hojin", "crawl qa --only=qa=shohi,hojin"),
        ("--refresh-stale=30 --apply", "crawl tsutatsu --older-than=30"),
        ("--health-check --strict", "crawl --health-check --json"),
    ],
)
def test_an_old_flag_is_one_of_our_commands(theirs, ours):
    assert translate(theirs.split()) == ours.split()


@pytest.mark.parametrize("flag", ACTIONS)
def test_every_old_flag_parses(flag):
    argv = {"--bulk-download-by-date": [flag, "20261201"], "--refresh-stale": [f"{flag}=1", "--apply"]}
    assert build_parser().parse_args(translate(argv.get(flag, [flag]))).command in ("crawl", "status")
