"""The text of a 条, 項, 号 or 別表, or of a law that has no 条."""

from dataclasses import dataclass
from datetime import date

from legal import numbering
from legal.law_tree import Element, ProvisionKind
from research.errors import Problem, Refusal
from research.history.differences import CitedPart
from research.history.gap_cautions import cautioned
from research.history.steps import BetweenTexts, step_across
from research.history.texts import same_supplement
from research.laws import open_text
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of
from research.statutes.selection import (
    appendices_in,
    appendices_named,
    appendix_name,
    select_article,
    select_supplement,
    select_unit,
    supplement_label,
    supplement_prefix,
    with_supplement,
)
from store.editions import Edition, HeldProvision


@dataclass(frozen=True)
class TextRequest:
    article: str = ""
    paragraph: int | None = None
    item: str | float | None = None
    appendix: str | None = None
    suppl_index: int = 0
    with_preamble: bool = False  # before the whole text of a law that has no 条


@dataclass(frozen=True)
class ChosenText:
    provenance: Provenance
    label: str
    elements: list[Element]
    above: list[str]  # the 附則's label and the caption
    article: str | None = None
    paragraph: int | None = None
    suppl_index: int = 0


class NoArticleGiven(Refusal):
    """The law, or that 附則, has 条, and none was asked for."""

    def __init__(self) -> None:
        super().__init__(Problem.INVALID, "条を指定してください", argument="article")


class UnclearAppendix(Refusal):
    """None fits the name, or several do. `choices` has each that could be meant: its sure name, and its title."""

    def __init__(self, edition: Edition, name: str, found: list[HeldProvision], suppl_index: int) -> None:
        shown = found or appendices_in(edition, suppl_index)
        self.choices = [(appendix_name(each), each.caption) for each in shown]
        if found:
            super().__init__(Problem.AMBIGUOUS, f"「{name}」に当たる別表などが {len(found)} 件あります")
        else:
            super().__init__(
                Problem.NO_SUCH_PROVISION, f"別表などが見つかりません: {name} in {edition.title}"
            )


def law_text(mirror: Mirror, law_name: str, at: date | None, wanted: TextRequest) -> ChosenText:
    edition = open_text(mirror, law_name, at)
    number, index = with_supplement(wanted.article, wanted.suppl_index)
    provenance = provenance_of(mirror, edition)
    above = [supplement_label(index, select_supplement(edition, index))] if index else []
    prefix = supplement_prefix(index)
    if wanted.appendix is not None:
        found = _appendix(edition, wanted, wanted.appendix)
        title = (
            "前文" if found[0].kind is ProvisionKind.PREAMBLE else found[0].caption or appendix_name(found[0])
        )
        return ChosenText(
            cautioned(provenance, CitedPart(edition, found[0])),
            prefix + title,
            list(map(edition.element, found)),
            above,
            suppl_index=index,
        )
    if number:
        article = select_article(edition, number, index)
        label = prefix + numbering.label(article.num)
        unit = select_unit(edition, article, label, wanted.paragraph, wanted.item)
        return ChosenText(
            cautioned(provenance, CitedPart(edition, article, unit.position)),
            unit.label,
            [unit.element],
            [*above, article.caption],
            article.num,
            unit.paragraph,
            index,
        )
    main = edition.contents[edition.outline.main.start : edition.outline.main.end]
    if wanted.article and (
        bodies := [each for each in edition.of_kind(ProvisionKind.BODY) if each.suppl_index == index]
    ):
        main = bodies  # a hit in a 附則 that has no 条 is `附則(137)` alone
    elif index or any(each.kind is ProvisionKind.ARTICLE for each in main):
        raise NoArticleGiven
    provenance = cautioned(provenance, CitedPart(edition, main[0] if main else None))
    if wanted.paragraph or wanted.item is not None:
        unit = select_unit(edition, main[0], prefix, wanted.paragraph, wanted.item)
        return ChosenText(provenance, unit.label, [unit.element], above, None, unit.paragraph, index)
    front = edition.of_kind(ProvisionKind.PREAMBLE) if wanted.with_preamble and not index else []
    return ChosenText(
        provenance, prefix, list(map(edition.element, [*front, *main])), above, suppl_index=index
    )


def _appendix(edition: Edition, wanted: TextRequest, name: str) -> list[HeldProvision]:
    if wanted.article or wanted.paragraph or wanted.item is not None:
        raise Refusal(Problem.INVALID, "条・項・号と一緒には指定できません", argument="appendix")
    found = appendices_named(edition, name, wanted.suppl_index)
    if len(found) == 1 or (found and found[0].kind is ProvisionKind.PREAMBLE):
        return found
    if not found and (step := step_across(edition)):
        index = same_supplement(edition, wanted.suppl_index, step.after)
        if index is not None and appendices_named(step.after, name, index):
            raise BetweenTexts(step, name)
    raise UnclearAppendix(edition, name, found, wanted.suppl_index)
