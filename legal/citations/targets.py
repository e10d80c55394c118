"""The 条 and 項 that a citation points at, as the tables of incoming references hold them."""

from functools import lru_cache
from typing import NamedTuple

from legal.address import LawRef, StatuteAddress
from legal.citations.models import Joint, StatuteCitation
from legal.numbering import appendix_key
from legal.text.dates import law_number_key

_LONGEST_RUN_OF_PARAGRAPHS = 100
MAIN, APPENDICES = "", "別表"


class Target(NamedTuple):
    law: LawRef  # ANY_LAW for the 附則 of an amending act that is cited by its number
    part: str  # MAIN, APPENDICES or a `supplement_part`
    last: str  # the end of a range
    article: str  # or an `appendix_number`
    paragraph: int  # 0 for the whole 条


@lru_cache(maxsize=4096)
def supplement_part(amending_act: str | None) -> str:
    """Names a 附則 by the number of the act that added it. None is the one that the law was enacted with."""
    return f"附則 {law_number_key(amending_act)}" if amending_act else "附則"


def appendix_number(name: str) -> str:
    """別表第一の二 as `1_2`, like a 条, so that ranges work alike. Empty for a law's only table."""
    return appendix_key(name).removeprefix(APPENDICES).replace("の", "_")


def range_start(citation: StatuteCitation) -> StatuteAddress | None:
    """Where the range starts that this citation ends."""
    first = citation.previous.place if citation.previous and citation.written.joint is Joint.RANGE else None
    return first if first and citation.place and first.law == citation.place.law else None


def targets_of(citation: StatuteCitation) -> list[Target]:
    """None if the text does not name the law."""
    if citation.is_inferred:
        return []
    start = range_start(citation) if citation.previous else None
    first = _target(start) if start else None
    targets = []
    for place in citation.places:
        if target := _target(place):
            targets.append(target)
            if first and first.part == target.part:
                targets += _between(first, target)
    return targets


def _between(first: Target, last: Target) -> list[Target]:
    if first.article != last.article:
        return [Target(last.law, last.part, last.article, first.article, 0)]
    between = range(first.paragraph + 1, last.paragraph)[:_LONGEST_RUN_OF_PARAGRAPHS]
    return [last._replace(paragraph=each) for each in between] if first.paragraph else []


def _target(place: StatuteAddress) -> Target | None:
    law, article, paragraph, _, _, appendix, _, supplement = place
    if appendix:
        is_table = appendix.startswith(APPENDICES) and not supplement
        return Target(law, APPENDICES, "", appendix_number(appendix), 0) if is_table else None
    if not article or (supplement and (supplement.year or supplement.order)):
        return None
    part = supplement_part(supplement.law_num) if supplement else MAIN
    return Target(law, part, "", article, int(paragraph) if paragraph.isdecimal() else 0)
