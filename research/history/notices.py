"""Notices on a cited text: it was amended, is to be, runs out, or rests on a provision that was amended.

They are quick enough to ask for every citation of a document.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from legal.guidance.citations import GuidanceTarget
from legal.guidance.document_numbers import noted_amendments
from legal.history.wording import Wording, WordingLine, bare_words, wording_of
from legal.sources import DocType
from legal.text.dates import ONE_DAY
from legal.text.messages import worded
from legal.text.periods import Period
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.documents import document_cite
from research.history.differences import CitedPart, cited_by, is_changed_by, sides, what_changes
from research.history.last_days import expiry, suspended
from research.history.lost_figures import lost_figures
from research.history.pending import later_amendments
from research.history.steps import Gap, Step, act_name, gaps_of, oldest_text, step_across, steps_of
from research.history.texts import counterpart, held_edition, wording
from research.history.transitional import Amendment, amendments_after, amendments_in_gap
from research.history.versions import versions_of
from research.locating import Locator
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind, Provenance
from research.reading.texts import text_of_found
from store.amendments import targets_of
from store.caches import Cache
from store.clause_history import amendments_of
from store.editions import Edition
from store.guidance_versions import document_versions
from store.laws import laws_titled
from store.reader import Reader

_MOST_NOTICES = 4
_MOST_BASES = 24
_bases = Cache[list[Notice]](2000)


def changed_since(mirror: Mirror, found: Found, since: date, day: date) -> Notice | None:
    """`changed` if it was amended after `since` and by `day`; a `caution` if the store cannot tell."""
    if since >= day:
        return None
    if isinstance(found, FoundClause):
        return _clause_changed(mirror.store, found, since, day)
    if isinstance(found, FoundDocument):
        return _document_changed(mirror.store, found, since, day)
    cited = cited_by(found)
    if notice := _shown_by_texts(cited, since) or _shown_by_supplements(cited, since):
        return notice
    gaps = [gap for gap in _gaps_that_matter(cited, since) if gap.overlaps(since, day)]
    return _cannot_tell(since, worded("{}: {}", gaps[0].period, gaps[0].reason)) if gaps else None


def _cannot_tell(since: date, why: str) -> Notice:
    return Notice(
        NoticeKind.CAUTION, worded("{} より後に改正されたかどうかは確認できません（{}）", since, why)
    )


def _clause_changed(reader: Reader, found: FoundClause, since: date, day: date) -> Notice | None:
    """A clause's notes name every 改正通達 that changed it, so they speak for the time before our first crawl."""
    versions = versions_of(reader, found)
    for version in versions:
        if version.before is not None and since < version.since <= day:
            message = worded("{} の取得で、本文が書き換えられているのを確認しました", version.since)
            return Notice(NoticeKind.CHANGED, message, date=version.since)
    if not versions or versions[-1].since <= since:
        return None
    unsure = None
    for noted, letter in reversed(amendments_of(reader, found.clauses[0])):
        issued_on = date.fromisoformat(letter.issued_on) if letter and letter.issued_on else None
        if since < issued_on <= day if issued_on else since.year < noted.year <= day.year:
            message = f"この項目は {noted.written} により{noted.action or '改正'}されています"
            return Notice(
                NoticeKind.CHANGED, message, document_cite(reader, letter) if letter else None, issued_on
            )
        if not issued_on and noted.year == since.year:
            unsure = _cannot_tell(since, f"同じ年の {noted.written} の日付が分かりません")
    return unsure


def _document_changed(reader: Reader, found: FoundDocument, since: date, day: date) -> Notice | None:
    document = found.document
    versions = document_versions(reader, document)
    if seen := [each.since for each in versions[1:] if since < each.since <= day]:
        message = worded("{} の取得で、本文が書き換えられているのを確認しました", seen[-1])
        return Notice(NoticeKind.CHANGED, message, date=seen[-1])
    if versions[0].since <= since or document.doc_type.source.is_final:
        return None
    return _cannot_tell(since, worded("初めて取得したのは {} です", versions[0].since))


def _gaps_that_matter(cited: CitedPart, since: date) -> list[Gap]:
    """A provision that reads the same on both sides of a gap was not changed in it."""
    gapped = (step for step in steps_of(cited.edition) if since <= step.day and step.gap)
    bridged = [step.gap for step in gapped if not is_changed_by(cited, step)]
    return [gap for gap in gaps_of(cited.edition, since) if gap not in bridged]


def _shown_by_texts(cited: CitedPart, since: date) -> Notice | None:
    for step in reversed(steps_of(cited.edition)):
        if step.revision.starts_on and since < step.day <= cited.edition.day and is_changed_by(cited, step):
            what = what_changes(cited.edition.reader, *sides(cited, step), cited.position)
            if not (gap := step.gap):
                message = worded("{} に{}による{}がありました", step.day, act_name(step.revision), what)
                return Notice(NoticeKind.CHANGED, message, date=step.day)
            if gap.since and since < gap.since:
                dated = _shown_by_supplements(cited, gap.since - ONE_DAY)
                message = worded("{} から {} までの間に{}がありました", gap.since, step.day, what)
                return dated or Notice(NoticeKind.CHANGED, message, date=step.day)
    return None


def _shown_by_supplements(cited: CitedPart, since: date) -> Notice | None:
    """Only amendments inside a gap. Elsewhere the held texts are better evidence."""
    edition, provision = cited.edition, cited.provision
    gaps = [gap for gap in _gaps_that_matter(cited, since) if gap.until and since <= gap.until]
    if not provision or not gaps:
        return None
    for mention, day in amendments_after(edition, provision, cited.position.paragraph, since):
        if any((gap.since or day) <= day <= (gap.until or day) + ONE_DAY for gap in gaps):
            cite = Locator(edition.reader, edition.day).address_of(edition, mention.provision).cite
            message = worded(
                "附則の経過措置によれば、この条は{}（{} 施行）で改正されています", mention.law_num, day
            )
            return Notice(NoticeKind.CHANGED, message, cite, day)
    return None


def basis_changed(mirror: Mirror, found: FoundClause | FoundDocument, day: date) -> list[Notice]:
    """The figures that it states and its provisions have lost; then the others that were amended after its date."""
    reader = mirror.store
    key: tuple[int, int | None]
    if isinstance(found, FoundDocument):
        written = found.document.basis_date or found.document.issued_on
        dated, key = date.fromisoformat(written) if written else None, (found.document.id, None)
    elif found.clauses:
        held = found.clauses[0]
        years = [noted.year for noted in noted_amendments(held.clause.text)]
        dated, key = date(max(years), 12, 31) if years else None, (held.document, held.id)
    else:
        return []
    # Other documents work through a case, whose figures are its own or of its time.
    states_rules = isinstance(found, FoundClause) or found.document.doc_type is DocType.TAX_ANSWER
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
    notice = _shown_by_texts(cited, dated) or (None if is_clause else _shown_by_supplements(cited, dated))
    if not notice or not basis.provision:
        return None
    exists = bool(wording(edition.reader, basis.provision, cited.position))
    locator = Locator(edition.reader, edition.day)
    cite = locator.address_of(edition, basis.provision, cited.position if exists else None).cite
    own = f"この通達の最後の改正（{dated.year} 年）" if is_clause else worded("この文書の日付（{}）", dated)
    message = worded("根拠の{}は、{}より後に改正されています。{}", cite, own, notice.message)
    return Notice(NoticeKind.BASIS_CHANGED, message, cite, notice.date)


def history_notices(mirror: Mirror, found: Found, day: date, period: Period | None = None) -> list[Notice]:
    """What time does to a statute; `basis_changed` for guidance."""
    if not isinstance(found, FoundStatute):
        return basis_changed(mirror, found, day)
    cited = cited_by(found)
    cautions = [Notice(NoticeKind.CAUTION, caution)] if (caution := gap_caution(cited)) else []
    return [
        *cautions,
        *later_amendments(mirror, found, period),
        *suspended(cited, period),
        *expiry(cited, period),
    ]


def gap_caution(cited: CitedPart) -> str:
    """Set if the text is only the last held before the edition's day, and the next one held reads otherwise."""
    step = step_across(cited.edition)
    if not step or not (gap := step.gap) or not _may_differ(cited, step):
        return ""
    day, held_on = cited.edition.day, cited.edition.revision.day
    shown = _shown_in_gap(cited, step)
    if superseding := superseded_by(cited):
        return worded(
            "これは {} の版の文言で、{} の文言ではありません。{}（{}: {}）",
            held_on,
            day,
            superseding.evidence,
            gap.period,
            gap.reason,
        )
    change = shown[-1].evidence if shown else "いつ変わったかは分かりません"
    return worded(
        "{} にこの文言だったかは確認できません。{} の版では文言が違い、{}（{}: {}）",
        day,
        step.day,
        change,
        gap.period,
        gap.reason,
    )


def superseded_by(cited: CitedPart) -> Amendment | None:
    """The last act that the 附則 show to have changed the words by the edition's day, though we lack its text."""
    step = step_across(cited.edition)
    shown = _shown_in_gap(cited, step) if step and _may_differ(cited, step) else []
    return next((each for each in shown if (each.enforced_on or date.max) <= cited.edition.day), None)


def _may_differ(cited: CitedPart, step: Step) -> bool:
    if cited.provision and ":" in cited.provision.num:
        return step.rewords(cited.provision)
    return is_changed_by(cited, step)


def _shown_in_gap(cited: CitedPart, step: Step) -> list[Amendment]:
    return amendments_in_gap(step, cited.provision, cited.position.paragraph) if cited.provision else []


def cautioned(provenance: Provenance, cited: CitedPart) -> Provenance:
    caution = gap_caution(cited)
    return replace(provenance, warnings=[caution, *provenance.warnings]) if caution else provenance
