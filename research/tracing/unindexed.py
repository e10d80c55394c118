"""Who cites a 条 of a 附則. The table of references leaves these out, so they are found through the search index."""

import re
from collections.abc import Iterator

from legal import numbering
from legal.address import ANY_LAW, StatuteAddress
from legal.citations.models import StatuteCitation
from legal.citations.targets import range_start
from legal.dates import law_number_key
from legal.family import relatives
from legal.law_tree import Element, text_of
from legal.numerals import to_kanji
from legal.stretches import stretches_of
from legal.supplements import fitting, plain_law_number
from legal.ties import tied_citations
from research.tracing.shelf import Shelf
from store.citations.incoming import Citing
from store.citations.wording import provisions_with_words, texts_in_part, xml_of
from store.editions import Edition, HeldProvision

_NEIGHBOURS = 3
_MAY_MEAN_A_SUPPLEMENT = re.compile("附則|[前次].?条")


def is_in_part(edition: Edition, suppl_index: int, place: StatuteAddress) -> bool:
    """Whether a cited place lies in this 本則 or 附則."""
    is_ours = place.law.key == edition.law.id
    if not (place.supplement and suppl_index):
        return is_ours and not place.supplement and not suppl_index
    supplements = edition.outline.supplements
    if place.supplement.law_num:  # any of the laws that it amended may print it
        law_num = supplements[suppl_index - 1].amend_law_num or ""
        return law_number_key(law_num) == law_number_key(place.supplement.law_num)
    return (is_ours or place.law == ANY_LAW) and suppl_index in fitting(supplements, place.supplement)


def citing_supplement(
    shelf: Shelf, edition: Edition, provision: HeldProvision, paragraph: int | None
) -> list[Citing]:
    wanted = StatuteAddress(ANY_LAW, provision.num, str(paragraph or ""))

    def cites_it(citation: StatuteCitation) -> bool:
        return any(
            each.first.article
            and each.meets(wanted)
            and is_in_part(edition, provision.suppl_index, each.first)
            for each in stretches_of("", [citation])
        )

    rows = []
    for of_law, source in _candidates(shelf, edition, provision):
        passages = shelf.citations(of_law).of(source, _without_unrelated(of_law.element(source)))
        for citation, tie in tied_citations(passages, source.caption, of_law.law.law_type):
            if citation.place and citation.place.supplement and cites_it(citation):
                cited = citation.place.paragraph
                rows.append(
                    Citing(
                        provision=source.id,
                        law=of_law.law.id,
                        kind=source.kind,
                        num=source.num,
                        supplementary=bool(source.suppl_index),
                        caption=source.caption,
                        tie=tie,
                        paragraph=int(cited) if cited.isdecimal() else 0,
                        is_in_range=bool(range_start(citation)),
                    )
                )
    return rows


def _without_unrelated(element: Element) -> Element:
    """A 施行期日 lists hundreds of provisions, and only the 項 and 号 that speak of a 附則 can mean ours."""
    for unit in (*element.findall("Paragraph/Item"), *element.findall("Paragraph")):
        if not _MAY_MEAN_A_SUPPLEMENT.search(text_of(unit)):
            del unit[:]
    return element


def _candidates(
    shelf: Shelf, edition: Edition, provision: HeldProvision
) -> Iterator[tuple[Edition, HeldProvision]]:
    """Those of its own 附則 that could mean it, and those that write its number where its law is named too."""
    label = numbering.kanji_label(provision.num.partition(":")[0])
    writes_it = re.compile(f"附則第[^。]{{0,200}}?(?:(?<=第){label[1:]}|条まで)")
    siblings = texts_in_part(edition, provision.suppl_index)
    for sibling, xml in siblings:
        is_near = abs(sibling.position - provision.position) <= _NEIGHBOURS
        if sibling != provision and (is_near or writes_it.search(xml.decode())):
            yield edition, sibling
    # From outside its own 附則, it is cited after its law's name.
    names_it = re.compile(f"[法律令則）]附則(?:第[^。]{{0,200}}?)?{label}")
    seen = {sibling.id for sibling, _ in siblings}
    law_num = edition.outline.supplements[provision.suppl_index - 1].amend_law_num
    if law_num:
        naming = provisions_with_words(shelf.store, _as_statutes_write(law_num), shelf.day)
        parts, words = {(hit.law, hit.headings if hit.supplementary else "") for hit in naming}, label
    else:
        family = [edition.title, *relatives(edition.title).values()]
        naming = provisions_with_words(shelf.store, f"{edition.title}附則{label}", shelf.day)
        laws = [law.key for title in family for law in shelf.library.titled(title)]
        parts, words = {(law, "") for law in (*laws, *(hit.law for hit in naming))}, f"附則{label}"
        names_it = re.compile(f"(?<!改正)[法律令則）]{words}")
    for hit in provisions_with_words(shelf.store, words, shelf.day, {law for law, _ in parts}):
        if hit.id not in seen and ((hit.law, hit.headings) in parts or (hit.law, "") in parts):
            is_bare_enough = not law_num and hit.law == edition.law.id and not hit.supplementary
            if is_bare_enough or names_it.search(xml_of(shelf.store, hit.id).decode()):
                yield shelf.provision(hit.law, hit.id)


def _as_statutes_write(law_num: str) -> str:
    """平成二八年三月三一日法律第一五号 as 平成二十八年法律第十五号."""
    return re.sub("[0-9]+", lambda digits: to_kanji(int(digits[0])), plain_law_number(law_num) or law_num)
