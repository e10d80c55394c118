import pytest

from legal.divisions import egov_anchor
from legal.law_tree import Division


@pytest.mark.parametrize(
    ("path", "article", "anchor"),
    [
        ("Part2/Chapter1/Section1/Subsection2", "22", "Mp-Pa_2-Ch_1-Se_1-Ss_2-At_22"),
        ("Part1/Chapter2_2", "4_2", "Mp-Pa_1-Ch_2_2-At_4_2"),
        ("Chapter1/Section1/Subsection4/Division3", "", "Mp-Ch_1-Se_1-Ss_4-Di_3"),
        ("", "3", "Mp-At_3"),
        ("Chapter2", "4:6", "Mp-Ch_2"),
        ("Chapter2:3", "9", ""),
        ("", "", ""),
    ],
)
def test_an_anchor_at_egov_has_the_whole_path(path, article, anchor):
    tags = [(step.rstrip("0123456789_:"), step) for step in path.split("/") if step]
    chain = tuple(Division(tag, step.removeprefix(tag), "", 0) for tag, step in tags)
    assert egov_anchor(chain, article) == anchor
