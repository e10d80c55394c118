"""Tables of contents, one level down, and what stands before, after and above a text."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from legal import numbering
from legal.address import ClauseAddress
from legal.divisions import Chain, chain_holding, members_of
from legal.guidance.clause_numbers import Scheme, is_clause_number, sort_key
from legal.guidance.tsutatsu import Tsutatsu
from legal.law_tree import Division, ProvisionKind
from legal.supplements import plain_law_number
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.documents import document_cite
from research.locating import Locator
from research.mirror import Mirror
from research.reading.chapters import DIVISION_NUMBER, article_heading, chapter_names, contents_lines
from research.reading.decisions import decision_text, listed_sections
from store.caches import Cache
from store.clauses import ListedClause, listed_clauses
from store.commentaries import commentaries_in, commentaries_on
from store.documents import parts_of
from store.editions import Edition, HeldProvision

_PAGES_NAMED = 3
_OUTSIDE = (ProvisionKind.APPENDIX, ProvisionKind.PREAMBLE)


class Entry(NamedTuple):
    cite: str
    title: str


_clause_lists: Cache[list[Entry]] = Cache(16)


class Neighbours(NamedTuple):
    above: list[Entry]  # from the law or 通達 down
    siblings: list[Entry]  # the contents of the last of those
    previous: Entry | None = None
    next: Entry | None = None


def contents_of(mirror: Mirror, found: Found) -> list[Entry]:
    """The parts one level down; none for a 条 or a clause. A law's 附則 come from `supplements_of`."""
    if isinstance(found, FoundDocument) and found.document.doc_type.source.decides_cases:
        listed = [] if found.section else listed_sections(found, decision_text(mirror, found))
        return [Entry(*each) for each in listed]
    if isinstance(found, FoundDocument):
        parts = parts_of(mirror.store, found.document)
        return [Entry(document_cite(mirror.store, each), each.title) for each in parts]
    if isinstance(found, FoundClause):
        return [] if found.clauses else _clause_contents(mirror, found.address)
    outline = _Outline(mirror, found.edition)
    if found.suppl_index:
        return outline.of_supplement(found.suppl_index) if is_whole(found) else []
    return outline.of_division(found.chain) if is_whole(found) else []


def commentaries_of(mirror: Mirror, found: Found) -> list[Entry]:
    """The 趣旨説明 that explain a clause, or the clauses that a 趣旨説明 explains."""
    if isinstance(found, FoundDocument):
        explained = commentaries_in(mirror.store, found.document)
        cites = dict.fromkeys(ClauseAddress(each.tsutatsu, each.number).cite for each in explained)
        return [Entry(cite, "この趣旨説明が解説する条項") for cite in cites]
    if isinstance(found, FoundStatute) or not found.clauses:
        return []
    on_clause = commentaries_on(mirror.store, found.address.tsutatsu, found.address.number)
    return list(dict.fromkeys(Entry(each.url, each.document.title) for each in on_clause))


def is_whole(found: FoundStatute) -> bool:
    """Whether it is a law, a division or a whole 附則."""
    address = found.address
    return not (address.article or address.appendix or address.paragraph)


def supplements_of(mirror: Mirror, found: Found) -> list[Entry]:
    """A law's 附則, newest first."""
    if not isinstance(found, FoundStatute) or found.address.label:
        return []
    outline = _Outline(mirror, found.edition)
    return [outline.supplement(index) for index in range(len(found.edition.outline.supplements), 0, -1)]


def neighbours_of(mirror: Mirror, found: Found) -> Neighbours:
    if isinstance(found, FoundStatute):
        return _Outline(mirror, found.edition).around(found)
    if isinstance(found, FoundDocument) or not found.address.number:
        return Neighbours([], [])
    tsutatsu, number = found.address.tsutatsu, found.address.number
    parents = [ClauseAddress(tsutatsu)]
    if tsutatsu.scheme is not Scheme.SERIAL and is_clause_number(number):
        parts = number.split("-")
        depth = min(len(parts), 3 if tsutatsu.scheme is Scheme.CHAPTER else 2)
        parents += [ClauseAddress(tsutatsu, "-".join(parts[:end])) for end in range(1, depth)]
    titles = (f"{_group_label(each)}　{division_name(mirror, each)}".strip() for each in parents)
    above = [Entry(each.cite, title or tsutatsu.title) for each, title in zip(parents, titles, strict=True)]
    siblings = _clause_contents(mirror, parents[-1])
    run = _clause_lists.get(mirror.store, tsutatsu.key, lambda: _all_clauses(mirror, tsutatsu))
    own = ClauseAddress(tsutatsu, number).cite
    return Neighbours(above, siblings, *_beside(run if found.clauses else siblings, own))


def _all_clauses(mirror: Mirror, tsutatsu: Tsutatsu) -> list[Entry]:
    return list(dict.fromkeys(map(_clause_entry, _in_order(listed_clauses(mirror.store, tsutatsu)))))


def _beside(entries: list[Entry], cite: str) -> tuple[Entry | None, Entry | None]:
    places = [at for at, entry in enumerate(entries) if entry.cite == cite]
    if not places:
        return None, None
    before, after = entries[: places[0]], entries[places[-1] + 1 :]
    return before[-1] if before else None, after[0] if after else None


class _Outline:
    def __init__(self, mirror: Mirror, edition: Edition) -> None:
        self._edition, self._locator = edition, Locator(mirror.store, edition.day)

    def provision(self, provision: HeldProvision) -> Entry:
        titles = {
            ProvisionKind.ARTICLE: numbering.label(provision.num) + provision.caption,
            ProvisionKind.APPENDIX: " ".join(provision.caption.split()) or "別表",
            ProvisionKind.PREAMBLE: "前文",
            ProvisionKind.BODY: "本文",
        }
        return Entry(self._locator.address_of(self._edition, provision).cite, titles[provision.kind])

    def division(self, chain: Chain) -> Entry:
        held = self._edition.contents[chain[-1].start : chain[-1].end]
        numbers = [each.num for each in held if each.kind is ProvisionKind.ARTICLE]
        ends = dict.fromkeys([numbers[0].split(":")[0], numbers[-1].split(":")[-1]] if numbers else ())
        articles = f"（{'〜'.join(map(numbering.label, ends))}）" if ends else ""
        return Entry(self._locator.division_address(self._edition, chain).cite, chain[-1].title + articles)

    def supplement(self, index: int) -> Entry:
        supplement = self._edition.outline.supplements[index - 1]
        law_num = supplement.amend_law_num
        title = f"附則（{plain_law_number(law_num) if law_num else '制定時'}）"
        cite = self._locator.division_address(self._edition, suppl_index=index).cite
        return Entry(cite, f"{title}抄" if supplement.extract else title)

    def of_division(self, chain: Chain) -> list[Entry]:
        entries = list(self._members(chain[-1] if chain else self._edition.outline.main, chain))
        if chain:
            return entries
        outside = [each for each in self._edition.contents if each.kind in _OUTSIDE and not each.suppl_index]
        front = [self.provision(each) for each in outside if each.position < self._edition.outline.main.start]
        return list(dict.fromkeys([*front, *entries, *map(self.provision, outside)]))

    def _members(self, division: Division, chain: Chain) -> Iterator[Entry]:
        for member in members_of(division, self._edition.contents):
            if isinstance(member, Division):
                yield self.division((*chain, member))
            elif member.kind is not ProvisionKind.BODY:
                yield self.provision(member)

    def of_supplement(self, index: int) -> list[Entry]:
        supplement = self._edition.outline.supplements[index - 1]
        held = self._edition.contents[supplement.start : supplement.end]
        return [self.provision(each) for each in held if each.kind is not ProvisionKind.BODY]

    def around(self, found: FoundStatute) -> Neighbours:
        edition, provision = self._edition, found.provision
        if not found.address.label:
            return Neighbours([], [])
        above = [Entry(self._locator.address_of(edition).cite, edition.title)]
        if not provision or is_whole(found):
            parent = found.chain[:-1]
            siblings = self.of_division(parent) if found.chain else self._supplements()
            above += [self.division(parent[:end]) for end in range(1, len(parent) + 1)]
            return Neighbours(above, siblings, *_beside(siblings, found.cite))
        if found.suppl_index:
            above.append(self.supplement(found.suppl_index))
            siblings = self.of_supplement(found.suppl_index)
        else:
            chain = chain_holding(edition.outline.main, provision.position)
            above += [self.division(chain[:end]) for end in range(1, len(chain) + 1)]
            siblings = self.of_division(chain)
        near = edition.contents[max(0, provision.position - 1) : provision.position + 2]
        run = [self.provision(each) for each in near if each.suppl_index == provision.suppl_index]
        return Neighbours(above, siblings, *_beside(run, self.provision(provision).cite))

    def _supplements(self) -> list[Entry]:
        return [self.supplement(index) for index in range(1, len(self._edition.outline.supplements) + 1)]


def _in_order(clauses: list[ListedClause]) -> list[ListedClause]:
    """By number; text under no number comes last."""
    numbered = [each for each in clauses if is_clause_number(each.number)]
    numbered.sort(key=lambda each: sort_key(each.number))
    return numbered + [each for each in clauses if not is_clause_number(each.number)]


def _clause_entry(clause: ListedClause) -> Entry:
    caption = f"（{clause.title}）" if clause.title not in ("", clause.number) else ""
    return Entry(ClauseAddress(clause.tsutatsu, clause.number).cite, clause.number + caption)


def _group_label(group: ClauseAddress) -> str:
    if group.tsutatsu.scheme is not Scheme.CHAPTER or not group.number:
        return group.number
    return "".join(
        numbering.label(part.replace("の", "_"), unit)
        for part, unit in zip(group.number.split("-"), "章節款", strict=False)
    )


def division_name(mirror: Mirror, group: ClauseAddress) -> str:
    """As the 通達's contents page gives it; empty if it gives none."""
    if not group.number or not group.tsutatsu.contents:
        return ""
    lines = contents_lines(mirror.store, group.tsutatsu)
    if group.tsutatsu.scheme is Scheme.CHAPTER:
        return chapter_names(lines).get(_group_label(group), "")
    is_article = group.tsutatsu.scheme is Scheme.ARTICLE and group.number.replace("の", "").isdecimal()
    return article_heading(lines, group.number) if is_article else ""


def _by_pages(clauses: Iterable[ListedClause]) -> str:
    """Describes a division that has no name by the titles of its first pages."""
    titles = (DIVISION_NUMBER.sub("", each.page_title) for each in clauses)
    pages = list(dict.fromkeys(title for title in titles if title != "通則")) or ["通則"]
    return "、".join(pages[:_PAGES_NAMED]) + (" ほか" if pages[_PAGES_NAMED:] else "")


def _clause_contents(mirror: Mirror, address: ClauseAddress) -> list[Entry]:
    depth = len(address.number.split("-")) + 1 if address.number else 1

    def group_of(clause: ListedClause) -> ClauseAddress | None:
        parts = clause.number.split("-")
        is_grouped = clause.tsutatsu.scheme is not Scheme.SERIAL and len(parts) > depth
        is_grouped = is_grouped and is_clause_number(clause.number)
        return ClauseAddress(clause.tsutatsu, "-".join(parts[:depth])) if is_grouped else None

    entries: list[Entry] = []
    for group, members in groupby(
        _in_order(listed_clauses(mirror.store, address.tsutatsu, address.number)), group_of
    ):
        if not group:
            entries += map(_clause_entry, members)
            continue
        named = division_name(mirror, group) or _by_pages(members)
        entries.append(Entry(group.cite, f"{_group_label(group)}　{named}"))
    return list(dict.fromkeys(entries))
