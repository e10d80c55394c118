"""Picking a 条, 項, 号, 附則 or 別表 out of an edition, by numbers or a title as a caller writes them."""

from typing import NamedTuple

from legal import numbering
from legal.law_tree import Division, Element, ProvisionKind
from legal.layout.blocks import Position
from legal.numbering import appendix_key
from legal.text.folding import fold_name
from legal.text.patterns import BRANCHED_KANJI_NUMBER, compiled
from legal.units import Missing, descend, units
from research.errors import Problem, Refusal
from research.history.steps import BetweenTexts, step_across
from research.history.texts import same_supplement
from store.editions import Edition, HeldProvision

_IN_SUPPLEMENT = compiled(r"附則 ?[(（]([1-9][0-9]{0,4})[)）] *(.*)")
_ARTICLE_FORMS = '条番号は "30"、"30の2"、"第三十条"、"第三十条の二" のいずれかの形式で指定してください'
_ITEM_FORMS = '号番号は 8、"8の2"、"第八号の二" のいずれかの形式で指定してください'
_BY_ORDER = compiled(r"(別表|前文)[(（]([0-9]+)[)）]")
_PLAIN_TITLE = compiled(f"別表(?:第{BRANCHED_KANJI_NUMBER})?")


class MalformedNumber(Refusal):
    def __init__(self, message: str, hint: str) -> None:
        super().__init__(Problem.INVALID, message, hint=hint)


class SupplementWithArticle(NamedTuple):
    """A 附則 with a 条 of the number that the 本則 lacks."""

    suppl_index: int
    label: str


class NoSuchArticle(Refusal):
    def __init__(self, edition: Edition, num: str, suppl_index: int = 0) -> None:
        self.num, self.suppl_index = num, suppl_index
        self.namesakes = [] if suppl_index else _namesakes(edition, num)
        part = "（本則）" if self.namesakes else ""
        labels = "、".join(each.label for each in self.namesakes)
        super().__init__(
            Problem.NO_SUCH_PROVISION,
            f"条文が見つかりません: {supplement_prefix(suppl_index)}{numbering.label(num)} in {edition.title}{part}",
            hint=f"本則に{numbering.label(num)}はありません。附則に同じ番号の条があります: {labels}"
            if labels
            else "",
        )


class NoSuchSupplement(Refusal):
    def __init__(self, edition: Edition, index: int) -> None:
        self.count = len(edition.outline.supplements)
        super().__init__(
            Problem.NO_SUCH_DIVISION,
            f"附則({index})が見つかりません in {edition.title}",
            hint=f"{edition.title}の附則は {self.count} 本です。",
        )


class NoSuchUnit(Refusal):
    """A 項 or 号 is missing, or a 号 was given with no 項. `count` is how many there are at that level."""

    def __init__(self, missing: Missing, label: str, count: int, paragraph: int, item: str = "") -> None:
        self.missing, self.count, self.paragraph, self.item = missing, count, paragraph, item
        if missing is Missing.WHICH_PARAGRAPH:
            message = f"{label}は項が {count} 個あるため、号だけではどの項の号か決まりません"
            hint = "項も指定してください"
            super().__init__(Problem.INVALID, message, hint=hint, argument="paragraph")
        elif missing is Missing.PARAGRAPH:
            hint = f"この条の項は {count} 個です"
            super().__init__(Problem.NO_SUCH_PROVISION, f"項が見つかりません: {label}", hint=hint)
        else:
            hint = f"この項の号は {count} 個です"
            super().__init__(Problem.NO_SUCH_PROVISION, f"号が見つかりません: {label}", hint=hint)


class SelectedUnit(NamedTuple):
    element: Element
    label: str
    paragraph: int | None = None
    item: str | None = None

    @property
    def position(self) -> Position:
        return Position(str(self.paragraph or ""), self.item or "")


def article_number(written: str) -> str:
    if num := numbering.parse_article(written):
        return num
    raise MalformedNumber(f"条番号の形式が不正です: {written}", _ARTICLE_FORMS)


def item_number(written: str | float) -> str:
    if num := numbering.parse_item(written):
        return num
    if isinstance(written, str):
        raise MalformedNumber(f"号番号の形式が不正です: {written}", _ITEM_FORMS)
    raise MalformedNumber(f"号番号は 1 以上の整数で指定してください: {written}", _ITEM_FORMS)


def with_supplement(article: str, suppl_index: int) -> tuple[str, int]:
    """A search hit gives a 附則's 条 as `附則(137) 51の2`, and a reader must take it back."""
    hit = _IN_SUPPLEMENT.fullmatch(fold_name(article))
    return (hit[2], int(hit[1])) if hit else (article, suppl_index)


def select_article(edition: Edition, written: str, suppl_index: int = 0) -> HeldProvision:
    """The 条, or the run of deleted ones that takes it in."""
    written, suppl_index = with_supplement(written, suppl_index)
    num = article_number(written)
    if provision := edition.find(num, suppl_index):
        return provision
    refuse_if_added_in_gap(edition, num, suppl_index)
    if provision := edition.merged_range(num, suppl_index):
        return provision
    raise NoSuchArticle(edition, num, suppl_index)


def refuse_if_added_in_gap(edition: Edition, num: str, suppl_index: int) -> None:
    """For a 条 that the edition lacks."""
    if (step := step_across(edition)) and suppl_index <= len(edition.outline.supplements):
        index = same_supplement(edition, suppl_index, step.after)
        if index is not None and (
            step.after.find(num, index)
            or (step.after.merged_range(num, index) and not edition.merged_range(num, suppl_index))
        ):
            raise BetweenTexts(step, supplement_prefix(suppl_index) + numbering.label(num))


def select_unit(
    edition: Edition,
    provision: HeldProvision,
    label: str,
    paragraph: int | None,
    item: str | float | None = None,
    *,
    whole: Element | None = None,
) -> SelectedUnit:
    """`label` names the provision, as 第30条 does, and `whole` is its element, if the caller has parsed it.

    A missing 項 is reported before a malformed 号.
    """
    whole = edition.element(provision) if whole is None else whole
    if not paragraph and item is None:
        return SelectedUnit(whole, label)
    num = "" if item is None else numbering.parse_item(item) or "0"
    element, entered, missing = descend(whole, str(paragraph or ""), num)
    number = int(entered or paragraph or 1)
    if missing is Missing.WHICH_PARAGRAPH:
        raise NoSuchUnit(missing, label, len(units(whole, "Paragraph")), number)
    label += f"第{number}項"
    if item is not None and missing is not Missing.PARAGRAPH:
        label += numbering.label(item_number(item), "号")
    if missing and (step := step_across(edition)) and step.rewords(provision):
        raise BetweenTexts(step, label)
    if missing is Missing.PARAGRAPH:
        raise NoSuchUnit(missing, label, len(units(whole, "Paragraph")), number)
    if missing:
        raise NoSuchUnit(missing, label, len(units(element, "Item")), number, num)
    return SelectedUnit(element, label, number, num or None)


def select_supplement(edition: Edition, index: int) -> Division:
    if index > len(edition.outline.supplements):
        if (step := step_across(edition)) and index <= len(step.after.outline.supplements):
            raise BetweenTexts(step, f"附則({index})")
        raise NoSuchSupplement(edition, index)
    return edition.outline.supplements[index - 1]


def supplement_prefix(index: int) -> str:
    """What stands before a 条's number, as `with_supplement` reads it. Nothing in the 本則."""
    return f"附則({index}) " if index else ""


def supplement_label(index: int, supplement: Division, *, mark_extract: bool = True) -> str:
    extract = "（抄）" if supplement.extract and mark_extract else ""
    return f"附則({index}) {supplement.amend_law_num or '制定時'}{extract}"


def _namesakes(edition: Edition, num: str) -> list[SupplementWithArticle]:
    supplements = edition.outline.supplements
    indexes = (each.suppl_index for each in edition.numbered(num) if each.suppl_index)
    return [
        SupplementWithArticle(index, supplement_label(index, supplements[index - 1], mark_extract=False))
        for index in indexes
    ]


def appendix_name(provision: HeldProvision) -> str:
    """Titles repeat or are blank, so the sure address is the order: 別表(2) is the second, whatever its title."""
    return f"{'前文' if provision.kind is ProvisionKind.PREAMBLE else '別表'}({provision.num})"


def appendix_label(edition: Edition, provision: HeldProvision) -> str:
    """別表第一 where that title is its alone."""
    title = _PLAIN_TITLE.match(provision.caption.removeprefix("附則"))
    is_alone = title and appendices_named(edition, title[0], provision.suppl_index) == [provision]
    return title[0] if title and is_alone else appendix_name(provision)


def appendices_in(edition: Edition, suppl_index: int) -> list[HeldProvision]:
    return [each for each in edition.of_kind(ProvisionKind.APPENDIX) if each.suppl_index == suppl_index]


def appendices_named(edition: Edition, written: str, suppl_index: int) -> list[HeldProvision]:
    """By title, number or order."""
    name = fold_name(written)
    if name in ("前文", "制定文") and (front := edition.of_kind(ProvisionKind.PREAMBLE)):
        return front
    if by_order := _BY_ORDER.fullmatch(name):
        kind = ProvisionKind.PREAMBLE if by_order[1] == "前文" else ProvisionKind.APPENDIX
        return list(filter(None, [edition.find(by_order[2], suppl_index, kind)]))
    held = appendices_in(edition, suppl_index)
    if exact := [each for each in held if fold_name(each.caption) == name]:
        return exact
    table = "附則別表" if suppl_index else "別表"
    num = numbering.parse_branched(name, "号")
    key = table + numbering.as_argument(num) if num else appendix_key(name)
    found = [each for each in held if appendix_key(each.caption) in (key, f"附則{key}")]
    # A law's only table bears no number.
    return found or [each for each in held if num == "1" and appendix_key(each.caption) == table]
