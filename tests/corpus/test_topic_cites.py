import pytest

from legal.topics import topics
from research.addresses import resolve
from research.errors import Refusal
from research.mirror import Location, open_mirror, today

pytestmark = pytest.mark.xdist_group("corpus")

OUTSIDE_CORE = (
    "地方税法",
    "措令",
    "措規",
    "租税条約等実施特例法",
)  # the replica serves these only in its larger sets
NOT_RECORDED = {
    "災害減免法2",
    "自動車重量税法7",
    "国際観光旅客税法4",
    "国外送金等調書法5",
    "国外送金等調書法6の2",
    # The recording lacks the pages of the 措通 on 譲渡所得 that hold these.
    "措通31の4-1",
    "措通35-2",
    # These were recorded garbled.
    "タックスアンサーNo.5281",
    "タックスアンサーNo.5900",
}


def test_every_cite_of_every_topic_reads(corpus_store):
    cites = {
        cite
        for topic in topics()
        for cite in (
            *topic.provisions,
            *topic.clauses,
            *(f"タックスアンサーNo.{each}" for each in topic.answers),
        )
    }
    unread = set()
    with open_mirror(Location(corpus_store)) as mirror:
        for cite in (each for each in cites if not each.startswith(OUTSIDE_CORE)):
            try:
                resolve(mirror, cite, today())
            except Refusal:
                unread.add(cite)
    assert unread == NOT_RECORDED
