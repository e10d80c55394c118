"""What an overriding provision does to the figures of the one that it sets aside, in words."""

import re
from collections.abc import Iterable

from legal.history.wording import Wording, WordingLine
from legal.layout.blocks import BlockKind
from legal.text.figures import Unit, figures_in
from legal.text.messages import some_of
from legal.text.patterns import compiled
from legal.text.sentences import brackets_of, walk, without_asides
from legal.tracing.relations import Relation
from research.addresses import FoundStatute, find
from research.history.paragraphs import paragraph_wording
from research.history.texts import wording
from research.mirror import Mirror
from research.periods.notices import changes_figure, listed
from research.reading.texts import text_of_found
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import UNRELATED, kinship
from research.tracing.overrides import paragraph_citing
from research.tracing.rewriting import as_applied_by
from store.caches import Cache
from store.citations.incoming import Citing

_REWORDS = compiled("」とあ|欄に掲げる")
_SETS = compiled("の税率|の割合|を乗じ|に相当する金額|とする|を控除|を加算|$", re.MULTILINE)
_figures = Cache[dict[str, Unit]](2000)


def figures_changed(mirror: Mirror, editions: EditionCache, found: FoundStatute, citing: Citing) -> str:
    """Its 読替え of a figure, or the amount or rate that it sets in spite of one. Empty if it does neither."""
    if citing.edge.relation < Relation.REWRITES or not (figures := _figures_of(found)):
        return ""
    lines = paragraph_wording(editions.store, citing.provision, paragraph_citing(citing))
    if any(_REWORDS.search(each.text) for each in lines) and any(_quotes(each, figures) for each in lines):
        address = editions.address(*editions.source(citing), citing.edge.from_paragraph)
        made = as_applied_by(
            mirror, found, text_of_found(mirror, found)[1], find(mirror, address, editions.day)
        )
        if changed := [each for each in made.applied if changes_figure(each)]:
            return f"その場合は{listed(changed)}と読み替えます"
    units = {Unit.YEN, Unit.RATE} & set(figures.values())
    is_own_figure = citing.paragraph or found.address.paragraph in ("", "1")
    if (
        citing.edge.relation is not Relation.OVERRIDES
        or not (units and is_own_figure)
        or citing.is_in_range
        or kinship(editions, found, citing.law) == UNRELATED
    ):
        return ""
    stated = _set_instead(lines, units)
    return f"そこには{some_of(stated)}の定めがあります" if stated else ""


def _figures_of(found: FoundStatute) -> dict[str, Unit]:
    """By their words."""
    reader, provision = found.edition.reader, found.provision

    def read() -> dict[str, Unit]:
        lines = wording(reader, provision, found.position)
        return {
            line.text[each.start : each.end]: each.unit for line in lines for each in figures_in(line.text)
        }

    return _figures.get(reader, (provision and provision.id, found.position), read)


def _quotes(line: WordingLine, figures: Iterable[str]) -> bool:
    """Whether it has one of them where a 読替え gives its old words: in a quotation or in a table."""
    if not (present := [each for each in figures if each in line.text]):
        return False
    quotes = (line.text[each.start : each.end] for each in walk(brackets_of(line.text)) if each.is_quote)
    return line.kind is BlockKind.TABLE or any(each in quote for quote in quotes for each in present)


def _set_instead(lines: Wording, units: set[Unit]) -> list[str]:
    """The figures that follow にかかわらず, unless those words are a 読替え."""
    instead = "\n".join(without_asides(each.text) for each in lines).partition("にかかわらず")[2]
    figures = () if "」とあ" in instead else figures_in(instead)
    stated = (each for each in figures if each.unit in units and _SETS.match(instead, each.end))
    return list(dict.fromkeys(instead[each.start : each.end] for each in stated))
