"""The research tools' answers: a model that is their output schema, within a size that any client accepts."""

from bisect import bisect_right
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from legal import numbering
from legal.address import Address, ClauseAddress, StatuteAddress
from research.notices import Notice
from server.mcp.errors import Json, present

MAX_ANSWER_CHARS = 20_000


class Structured(BaseModel):
    """A field that is None is left out. A tool that returns one declares it, and sends `structuredContent`."""

    model_config = ConfigDict(defer_build=True, serialize_by_alias=True, validate_by_name=True)

    def as_json(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Cited(Structured):
    """An item with its cite. `parts_of` gives the other keys, which the schema leaves open to stay small."""

    model_config = ConfigDict(extra="allow")
    cite: str


class NoticeEntry(Structured):
    kind: str
    message: str
    cite: str | None = None
    date: str | None = None


def notice_entry(notice: Notice) -> NoticeEntry:
    day = notice.date.isoformat() if notice.date else None
    return NoticeEntry(kind=notice.kind, message=notice.message, cite=notice.cite, date=day)


def parts_of(address: Address) -> Json:
    """The keys that stand beside a cite."""
    if isinstance(address, StatuteAddress):
        return present(
            {
                "law_name": address.law.title,
                "article": numbering.as_argument(address.article) or None,
                "paragraph": int(address.paragraph) if address.paragraph.isdecimal() else None,
                "item": numbering.as_argument(address.item) or None,
                "subitem": address.subitem or None,
                "appendix": address.appendix or None,
                "in_supplement": True if address.supplement else None,
            }
        )
    if isinstance(address, ClauseAddress):
        return present({"tsutatsu": address.tsutatsu.title, "clause": address.number or None})
    return present({"docType": address.doc_type, "docId": address.doc_id or None})


Answer = TypeVar("Answer", bound=Structured)


def largest_fitting(answer_with: Callable[[int], Answer], count: int) -> Answer:
    """`answer_with(n)` is the answer with n of its `count` units, cursor included. One unit is always sent."""
    whole = answer_with(count)
    if count <= 1 or len(whole.as_json()) <= MAX_ANSWER_CHARS:
        return whole
    fitting = bisect_right(range(1, count), MAX_ANSWER_CHARS, key=lambda n: len(answer_with(n).as_json()))
    return answer_with(max(1, fitting))
