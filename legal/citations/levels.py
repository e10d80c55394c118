"""Moving up and down 条, 項 and 号 from an address that is already known."""

from legal.address import ANY_LAW, OWN_SUPPLEMENT, StatuteAddress
from legal.citations.models import Written
from legal.law_names import ORDER, RULE
from legal.text.patterns import compiled

LEVELS = {"条": "article", "項": "paragraph", "号": "item", "表": "appendix"} | dict.fromkeys(
    "編章節款", "division"
)
SAME_LAW = compiled(f"同(法律?|[政省府]?令|規則?|条例|条約|協定|(?={ORDER}|{RULE}))({ORDER}|{RULE})?$")
LONGEST_SAME_LAW = len("同法律施行規則")
_KIND_ENDINGS = {
    "法": ("法", "法律"),
    "法律": ("法", "法律"),
    "": ("法", "法律", "令", "規則"),
    "規則": ("規則", "規"),
    "規": ("規則", "規"),
}


def endings_of(kind: str) -> tuple[str, ...]:
    """How the name ends of a law that 同法, 同令 or 同規則 can mean."""
    return _KIND_ENDINGS.get(kind) or (("令", "規則") if kind.endswith("令") else (kind,))


def names_a(written: Written, level: str) -> bool:
    return bool(getattr(written.numbers, level)) or LEVELS.get(written.relative[-1:]) == level


def down_to(place: StatuteAddress, level: str) -> StatuteAddress:
    if level == "division":
        return StatuteAddress(place.law, division=place.division)
    if level == "appendix":
        return StatuteAddress(place.law, appendix=place.appendix, supplement=place.supplement)
    paragraph = "" if level == "article" else place.paragraph
    item = place.item if level == "item" else ""
    return StatuteAddress(place.law, place.article, paragraph, item, "", place.appendix, "", place.supplement)


def numbered(place: StatuteAddress, level: str, number: str) -> StatuteAddress:
    """Another 条 of the same law, 項 of the same 条, or 号 of the same 項."""
    article = number if level == "article" else place.article
    paragraph = "" if level == "article" else number if level == "paragraph" else place.paragraph
    item = number if level == "item" else ""
    return StatuteAddress(place.law, article, paragraph, item, "", place.appendix, "", place.supplement)


def under(base: StatuteAddress, written: Written) -> StatuteAddress:
    """The written numbers, below those of `base` that they leave unsaid."""
    # Spelled out because every citation comes here, and `_replace` is several times slower.
    _, article, paragraph, item, subitem, appendix, division, supplement = written.numbers
    if article or appendix or division or supplement:
        is_listed = article and not supplement and written.previous
        if base.supplement and (is_listed or (supplement == OWN_SUPPLEMENT and base.law == ANY_LAW)):
            supplement = base.supplement
        return StatuteAddress(base.law, article, paragraph, item, subitem, appendix, division, supplement)
    if not paragraph:
        paragraph, item = base.paragraph, item or base.item
    return StatuteAddress(
        base.law, base.article, paragraph, item, subitem, base.appendix, base.division, base.supplement
    )
