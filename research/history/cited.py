"""A cited provision, down to its 項 or 号, on the two sides of an amendment."""

from dataclasses import dataclass

from legal.history.wording import changed_rows, position_label
from legal.layout.blocks import Position
from research.addresses import FoundStatute
from research.history.compare import changed_provisions
from research.history.steps import Step
from research.history.texts import WHOLE, counterpart, reading, reads_the_same, wording
from store.editions import Edition, HeldProvision
from store.reader import Reader

_MOST_PLACES = 5


@dataclass(frozen=True)
class Cited:
    """A provision or a part of it in the text of some day; without one, the whole law."""

    edition: Edition
    provision: HeldProvision | None = None
    position: Position = WHOLE
    part: FoundStatute | None = None  # a division or a whole 附則


def cited_by(found: FoundStatute) -> Cited:
    return Cited(
        found.edition, found.provision, found.position, found if found.chain or found.suppl_index else None
    )


def sides(cited: Cited, step: Step) -> tuple[HeldProvision | None, HeldProvision | None]:
    if not cited.provision:
        return None, None
    return (
        counterpart(cited.edition, cited.provision, step.before),
        counterpart(cited.edition, cited.provision, step.after),
    )


def is_changed_by(cited: Cited, step: Step) -> bool:
    if cited.part and not cited.provision:
        return bool(changed_provisions(step.before, step.after, cited.part))
    before, after = sides(cited, step)
    return not cited.provision or not reads_the_same(cited.edition.reader, before, after, cited.position)


def what_changes(
    reader: Reader, before: HeldProvision | None, after: HeldProvision | None, position: Position
) -> str:
    """新設, 削除, or 改正 with the 項 that it touches."""
    if (only := after or before) and only.suppl_index and not (before and after):
        return "附則の掲載の変更"  # e-Gov prints extracts, so this need be no amendment
    was_vacant, is_vacant = (reading(reader, each, position).is_vacant for each in (before, after))
    if was_vacant != is_vacant:
        return "削除" if is_vacant else "新設"
    old, new = wording(reader, before, position), wording(reader, after, position)
    paragraphs = {line.position.paragraph for line in (*old, *new)} - {""}
    if len(paragraphs) < 2 or is_vacant:
        return "改正"
    changed = {row.position.paragraph: None for row in changed_rows(old, new)}
    places = [position_label(Position(each)) or "見出し" for each in changed]
    return f"改正（{some_of(places)}）"


def some_of(places: list[str]) -> str:
    return "・".join(places[:_MOST_PLACES]) + ("など" if len(places) > _MOST_PLACES else "")
