"""「政令で定める」 in an Act, and the words with which an order answers it."""

import re
from enum import IntEnum

from legal.citations.models import StatuteCitation
from legal.text.patterns import compiled
from legal.text.sentences import BracketIndex

TO_CABINET, TO_MINISTRY = "enforcement_order", "enforcement_rule"
_DELEGATION = compiled(
    "(?:政令|内閣府令|(?:財務|総務|法務|外務|環境|防衛|主務|厚生労働|経済産業|国土交通|文部科学|農林水産|[一-鿿]{0,2})省令)で定める"
)
_ANSWER = compiled("(?:[^。（]|（[^（）]{0,200}）){0,90}?(政令|[省府]令|規則)で定め")
_ORDER_PROVIDES = compiled(
    "で定め(?<=[令則]で定め)"
)  # far quicker to look for, since it starts with a literal
_MOST_LISTED = 30
_SUCCESSORS = {
    "大蔵省令": "財務省令",
    "厚生省令": "厚生労働省令",
    "労働省令": "厚生労働省令",
    "通商産業省令": "経済産業省令",
    "運輸省令": "国土交通省令",
    "建設省令": "国土交通省令",
    "郵政省令": "総務省令",
    "自治省令": "総務省令",
    "文部省令": "文部科学省令",
    "農林省令": "農林水産省令",
    "総理府令": "内閣府令",
}


class DelegationAnswer(IntEnum):
    """How plainly an order's citation of its Act says that it carries out a delegation."""

    NONE = 0
    LEADS = 1  # the 項 opens with the citation: 法第五条の規定による届出は…
    EXPLICIT = 2  # 法第五条に規定する政令で定める…


def delegations_in(text: str) -> list[str]:
    return _DELEGATION.findall(text)


def find_delegations(text: str) -> list[re.Match[str]]:
    return list(_DELEGATION.finditer(text))


def own_delegations(text: str) -> list[re.Match[str]]:
    """Without those that only name another provision's: 第五条に規定する政令で定める日."""
    return [each for each in _DELEGATION.finditer(text) if not text.endswith("に規定する", 0, each.start())]


def unquoted_delegations(text: str) -> list[re.Match[str]]:
    """Its own, without those in the quoted words of a 読替え."""
    own = own_delegations(text)
    if not own or "「" not in text:
        return own
    brackets = BracketIndex(text, across_lines=True)
    return [each for each in own if not brackets.outermost_quote(brackets.around(each.start()))]


def kind_of_order(law_type: str) -> str:
    return TO_CABINET if law_type == "CabinetOrder" else TO_MINISTRY


def target_of(delegation: str) -> str:
    return TO_CABINET if delegation.startswith("政令") else TO_MINISTRY


def is_issued_as(law_num: str, delegation: str) -> bool:
    """Whether an ordinance comes from the ministry that the delegation names, or from its forerunner."""
    issuer = re.sub("^.*?年|第[^第]*号$", "", law_num)
    named = delegation.removesuffix("で定める")
    # The 総理府 also issued the ordinances of the 自治庁, such as 地方税法施行規則.
    return named in (issuer, _SUCCESSORS.get(issuer)) or (issuer, named) == ("総理府令", "総務省令")


def answers_in(
    text: str, citations: list[StatuteCitation], law_type: str
) -> dict[StatuteCitation, DelegationAnswer]:
    """Of the citations in one sentence. Those that give no sign of answering are left out, as all of an Act's are."""
    if "Act" in law_type:
        return {}
    in_cabinet_order, may_be_explicit = law_type == "CabinetOrder", _ORDER_PROVIDES.search(text)
    answers = {}
    for order, citation in enumerate(citations):
        if not citation.name or citation.written.bracket:
            continue
        match = _ANSWER.match(text, citation.end) if may_be_explicit else None
        if (
            match
            and (match[1] == "政令") == in_cabinet_order
            and not _is_cited_before(citations, order, match.start(1))
        ):
            answers[citation] = DelegationAnswer.EXPLICIT
            continue
        first = citation
        while first.previous:
            first = first.previous
        if first.start == 0:
            answers[citation] = DelegationAnswer.LEADS
    return answers


def _is_cited_before(citations: list[StatuteCitation], order: int, position: int) -> bool:
    """Whether the next citation outside brackets that is not joined to this one starts before there."""
    later = citations[order + 1 : order + _MOST_LISTED]
    return next(
        (each.start < position for each in later if not (each.written.bracket or each.previous)), False
    )
