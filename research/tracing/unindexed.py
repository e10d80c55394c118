"""Who cites a 条 of a 附則, or a 別表. The table of references leaves these out, so the search index finds them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from legal import numbering
from legal.address import ANY_LAW, StatuteAddress
from legal.appendix_names import appendix_key
from legal.citations.models import StatuteCitation
from legal.citations.targets import range_start
from legal.family import relatives
from legal.law_tree import text_of
from legal.supplements import fitting, plain_law_number
from legal.text.dates import law_number_key
from legal.text.numerals import to_kanji
from legal.tracing.address_ranges import stretches_of
from legal.tracing.reference_edges import tied_citations
from research.addresses import FoundStatute
from research.tracing.edition_cache import EditionCache
from store.caches import Cache
from store.citations.incoming import Citing, is_between
from store.citations.wording import provisions_with_words, texts_in_part, xml_of
from store.editions import Edition, HeldProvision

_NEIGHBOURS = 3
_DIGITS = "[一二三四五六七八九十百千]"
_ENDS = f"(?!{_DIGITS}|の{_DIGITS})"
_LIST_REACH = 200  # characters after 附則 in which a bare 第五条 may still be one of its 条
_RANGE = re.compile(
    f"(?=(第{_DIGITS}+条(?:の{_DIGITS}+)*)(?:（[^（）]*）)?から(第{_DIGITS}+条(?:の{_DIGITS}+)*))"
)
_OF_AN_ACT = re.compile(
    f"((?:昭和|平成|令和)(?:元|{_DIGITS}+)年[一-鿿]{{2,8}}第{_DIGITS}+号)(?:。[^（）]*)?）附則第"
)
_NEIGHBOUR = re.compile("[前次].?条")
_DISPLACES = re.compile("かかわらず|適用しない|」とあ|字句|の適用については")
_Source = tuple[Edition, HeldProvision]
_citing = Cache[list[Citing]](1000)


def is_in_part(edition: Edition, suppl_index: int, place: StatuteAddress) -> bool:
    """Whether a cited place lies in this 本則 or 附則."""
    is_ours, wanted = place.law.key == edition.law.id, place.supplement
    if not (wanted and suppl_index):
        return is_ours and not wanted and not suppl_index
    own = edition.outline.supplements[suppl_index - 1]
    if wanted.law_num:  # any of the laws that it amended may print it
        return law_number_key(own.amend_law_num or "") == law_number_key(wanted.law_num)
    fits = wanted.order == suppl_index if wanted.order else bool(fitting([own], wanted))
    return fits and (is_ours or place.law == ANY_LAW)


def citing_supplement(
    editions: EditionCache, edition: Edition, provision: HeldProvision, paragraph: int | None
) -> list[Citing]:
    wanted = StatuteAddress(ANY_LAW, provision.num, str(paragraph or ""))
    law_num = edition.outline.supplements[provision.suppl_index - 1].amend_law_num
    act = _as_statutes_write(law_num) if law_num else ""

    def writes_it(text: str) -> bool:
        return _writes_number(provision.num, _without_other_acts(text, act) if act else text)

    def cites_it(citation: StatuteCitation) -> bool:
        return bool(citation.place and citation.place.supplement) and any(
            each.first.article
            and each.meets(wanted)
            and is_in_part(edition, provision.suppl_index, each.first)
            for each in stretches_of("", [citation])
        )

    def read() -> Iterator[Citing]:
        siblings = texts_in_part(edition, provision.suppl_index)
        for sibling, xml in siblings:
            is_near = abs(sibling.position - provision.position) <= _NEIGHBOURS
            may_mean_it = partial(_writes_number, provision.num, is_near=is_near)
            if sibling != provision and may_mean_it(xml.decode()):
                yield from _rows(editions, (edition, sibling), may_mean_it, cites_it)
        read_already = {sibling.id for sibling, _ in siblings}
        for source in _from_outside(editions, edition, provision, act, writes_it):
            if source[1].id not in read_already:
                yield from _rows(editions, source, writes_it, cites_it)

    key = (edition.revision.id, provision, paragraph, editions.day)
    return _citing.get(editions.store, key, lambda: list(read()))


def _writes_number(num: str, text: str, *, is_near: bool = False) -> bool:
    """Whether the words could cite that 条 of a 附則: alone, in a list or inside a range."""
    if is_near and _NEIGHBOUR.search(text):
        return True
    if "附則第" not in text:
        return False
    first = num.partition(":")[0]
    starts = [match.start() for match in re.finditer(numbering.kanji_label(first) + _ENDS, text)]
    if "から第" in text:
        starts += [match.start() for match in _RANGE.finditer(text) if _takes_in(match, first)]
    return any("附則第" in text[max(0, start - _LIST_REACH) : start + 1] for start in starts)


def _without_other_acts(text: str, act: str) -> str:
    """Drops each 附則 that follows another act's number."""
    return _OF_AN_ACT.sub(lambda match: match[0] if match[1] == act else "", text)


def _takes_in(written: re.Match[str], num: str) -> bool:
    first, last = numbering.parse_branched(written[1], "条"), numbering.parse_branched(written[2], "条")
    return bool(first and last and is_between(first, num, last))


def _from_outside(
    editions: EditionCache,
    edition: Edition,
    provision: HeldProvision,
    act: str,
    writes_it: Callable[[str], bool],
) -> Iterator[_Source]:
    """Those that write its number where its law is named too."""
    label = numbering.kanji_label(provision.num.partition(":")[0])
    if act:
        naming = provisions_with_words(editions.store, act, editions.day)
        parts, words = {(hit.law, hit.headings if hit.supplementary else "") for hit in naming}, label
        names_it = re.compile(f"附則(?<=[法律令則）]附則)(?:第[^。]{{0,{_LIST_REACH}}}?)?{label}{_ENDS}")
    else:
        naming = provisions_with_words(editions.store, f"{edition.title}附則{label}", editions.day)
        laws = _family(editions, edition) | {hit.law for hit in naming}
        parts, words = {(law, "") for law in laws}, f"附則{label}"
        names_it = re.compile(f"附則(?<=[法律令則）]附則)(?<!改正.附則){label}{_ENDS}")
    for hit in provisions_with_words(editions.store, words, editions.day, {law for law, _ in parts}):
        if (hit.law, hit.headings) in parts or (hit.law, "") in parts:
            is_bare_enough = not act and hit.law == edition.law.id and not hit.supplementary
            xml = xml_of(editions.store, hit.id).decode()
            if (is_bare_enough or names_it.search(xml)) and writes_it(xml):
                yield editions.provision(hit.law, hit.id)


def _as_statutes_write(law_num: str) -> str:
    """平成二八年三月三一日法律第一五号 as 平成二十八年法律第十五号."""
    return re.sub("[0-9]+", lambda digits: to_kanji(int(digits[0])), plain_law_number(law_num) or law_num)


def _family(editions: EditionCache, edition: Edition) -> set[int]:
    titles = [edition.title, *relatives(edition.title).values()]
    return {law.key for title in titles for law in editions.library.titled(title)}


def is_named_table(found: FoundStatute) -> bool:
    """A 別表 of the 本則 that other provisions can cite by its name."""
    name = found.address.appendix
    return name.startswith("別表") and "(" not in name and not found.suppl_index


def citing_table(editions: EditionCache, found: FoundStatute, *, needs_relation: bool) -> list[Citing]:
    """With `needs_relation`, those that can only be mentions are not read."""
    edition, name = found.edition, found.address.appendix
    # In 別表第一第二号 and 別表第一の課税物件表 the name ends; in 別表第一の二 it does not.
    writes_it = re.compile(name + _ENDS)

    def may_mean_it(text: str) -> bool:
        return bool(writes_it.search(text)) and (not needs_relation or bool(_DISPLACES.search(text)))

    def cites_it(citation: StatuteCitation) -> bool:
        return any(
            is_in_part(edition, 0, place) and appendix_key(place.appendix) == appendix_key(name)
            for place in citation.places
        )

    def read() -> Iterator[Citing]:
        for source in _writing_table(editions, found, may_mean_it):
            yield from _rows(editions, source, may_mean_it, cites_it)

    key = (edition.revision.id, name, needs_relation, editions.day)
    return _citing.get(editions.store, key, lambda: list(read()))


def _writing_table(
    editions: EditionCache, found: FoundStatute, may_mean_it: Callable[[str], bool]
) -> Iterable[_Source]:
    """Its own family writes the name alone or after 法; any other law names its law in the same provision."""
    edition, name = found.edition, found.address.appendix
    family = provisions_with_words(editions.store, name, editions.day, _family(editions, edition))
    others = provisions_with_words(editions.store, name, editions.day, also=edition.title)
    return (
        editions.provision(hit.law, hit.id)
        for hit in dict.fromkeys([*family, *others])
        if found.provision
        and hit.id != found.provision.id
        and may_mean_it(xml_of(editions.store, hit.id).decode())
    )


def _rows(
    editions: EditionCache,
    source: _Source,
    may_mean_it: Callable[[str], bool],
    cites_it: Callable[[StatuteCitation], bool],
) -> Iterator[Citing]:
    """A 施行期日 lists hundreds of provisions, so only the 項 and 号 that may mean ours are read."""
    edition, provision = source
    element = edition.element(provision)
    for paragraph in element.findall("Paragraph"):
        if not may_mean_it(text_of(paragraph)):
            del paragraph[:]
        elif not may_mean_it(text_of(paragraph.find("ParagraphSentence"))):
            for item in paragraph.findall("Item"):
                if not may_mean_it(text_of(item)):
                    del item[:]
    passages = editions.citations(edition).of(provision, element)
    for citation, tie in tied_citations(passages, provision.caption, edition.law.law_type):
        if citation.place and cites_it(citation):
            cited = citation.place.paragraph
            yield Citing(
                provision=provision.id,
                law=edition.law.id,
                kind=provision.kind,
                num=provision.num,
                supplementary=bool(provision.suppl_index),
                caption=provision.caption,
                tie=tie,
                paragraph=int(cited) if cited.isdecimal() else 0,
                is_in_range=bool(range_start(citation)),
            )
