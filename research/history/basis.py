"""Notices on guidance whose basis, the provisions that it cites, has been amended since it was written."""

from collections.abc import Iterator
from datetime import date

from legal.guidance.citations import GuidanceTarget
from legal.guidance.document_numbers import noted_amendments
from legal.history.wording import Wording, WordingLine, bare_words, wording_of
from legal.text.messages import worded
from research.addresses import FoundClause, FoundDocument, FoundStatute
from research.history.amended_since import shown_by_supplements, shown_by_texts
from research.history.differences import cited_by
from research.history.lost_figures import lost_figures
from research.history.steps import oldest_text
from research.history.texts import counterpart, held_edition, wording
from research.locating import Locator
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind
from research.reading.texts import text_of_found
from store.amendments import targets_of
from store.caches import Cache
from store.clock import as_date
from store.editions import Edition
from store.laws import laws_titled
from store.reader import Reader

_MOST_NOTICES = 4
_MOST_BASES = 24
_bases = Cache[list[Notice]](2000)


def basis_changed(mirror: Mirror, found: FoundClause | FoundDocument, day: date) -> list[Notice]:
    """The figures that it states and its provisions have lost; then the others that were amended after its date."""
    reader = mirror.store
    key: tuple[int, int | None]
    if isinstance(found, FoundDocument):
        written = found.document.basis_date or found.document.issued_on
        dated, key = as_date(written), (found.document.id, None)
    elif found.clauses:
        held = found.clauses[0]
        years = [noted.year for noted in noted_amendments(held.clause.text)]
        dated, key = date(max(years), 12, 31) if years else None, (held.document, held.id)
    else:
        return []
    states_rules = isinstance(found, FoundClause) or found.document.doc_type.source.states_rules
    if not (dated or states_rules):
        return []

    def find() -> list[Notice]:
        bases = list(_bases_of(reader, targets_of(reader, *key), day))
        words = wording_of(text_of_found(mirror, found)[1]) if bases else ()
        lost = lost_figures(bases, words, day) if states_rules else []
        told = {each.cite for each in lost}
        amended = (
            _amended_since(basis, dated, is_clause=bool(key[1]))
            for basis in bases
            if dated and basis.cite not in told and _may_rest_on_change(basis, dated, words)
        )
        latest = sorted(filter(None, amended), key=lambda notice: notice.date or date.min, reverse=True)
        return lost + latest[:_MOST_NOTICES]

    return _bases.get(reader, (found.cite, key, day), find)


def _bases_of(reader: Reader, targets: list[GuidanceTarget], day: date) -> Iterator[FoundStatute]:
    """Each 項 that is cited, or its 条 if none is."""
    locator, editions = Locator(reader, day), dict[str, Edition | None]()
    by_paragraph = {(each.title, each.number) for each in targets if each.paragraph}
    finest = [each for each in targets if each.paragraph or (each.title, each.number) not in by_paragraph]
    for target in finest[:_MOST_BASES]:
        if target.title not in editions:
            laws = laws_titled(reader, target.title, day)
            editions[target.title] = held_edition(reader, laws[0], day) if len(laws) == 1 else None
        edition = editions[target.title]
        if edition and (provision := edition.find(target.number)):
            address = locator.address_of(edition, provision)._replace(paragraph=str(target.paragraph or ""))
            yield FoundStatute(address, edition, provision)


def _may_rest_on_change(basis: FoundStatute, dated: date, guidance: Wording) -> bool:
    """A 定義 article changes every year. It matters only if the guidance uses a term whose definition did."""
    if not basis.provision or "定義" not in basis.provision.caption:
        return True
    reader, edition = basis.edition.reader, basis.edition
    then = held_edition(reader, edition.law, dated) or oldest_text(edition)
    before = set(map(_bare, wording(reader, counterpart(edition, basis.provision, then))))
    now = wording(reader, basis.provision, basis.position)
    changed = {line.position[:2] for line in now if _bare(line) not in before}
    terms = {
        line.text.partition("　")[0] for line in now if line.position[:2] in changed and "　" in line.text
    }
    is_by_term = all(item for _, item in changed) and then.revision != edition.revision
    return not is_by_term or any(term in line.text for line in guidance for term in terms)


def _bare(line: WordingLine) -> str:
    return bare_words(line.text)


def _amended_since(basis: FoundStatute, dated: date, *, is_clause: bool) -> Notice | None:
    cited, edition = cited_by(basis), basis.edition
    # A 通達 is kept up to date, so an old 附則 says nothing against a clause that was left as it is.
    notice = shown_by_texts(cited, dated) or (None if is_clause else shown_by_supplements(cited, dated))
    if not notice or not basis.provision:
        return None
    exists = bool(wording(edition.reader, basis.provision, cited.position))
    locator = Locator(edition.reader, edition.day)
    cite = locator.address_of(edition, basis.provision, cited.position if exists else None).cite
    own = f"この通達の最後の改正（{dated.year} 年）" if is_clause else worded("この文書の日付（{}）", dated)
    message = worded("根拠の{}は、{}より後に改正されています。{}", cite, own, notice.message)
    return Notice(NoticeKind.BASIS_CHANGED, message, cite, notice.date)
