"""Whether what is cited was amended after some day, and whether what guidance rests on was."""

from collections.abc import Iterator
from datetime import date

from legal.guidance.citations import GuidanceTarget
from legal.guidance.document_numbers import noted_amendments
from legal.history.named_days import ONE_DAY
from legal.layout.blocks import Position
from research.addresses import Found, FoundClause, FoundDocument
from research.documents import document_cite
from research.history.cited import Cited, cited_by, is_changed_by, sides, what_changes
from research.history.steps import Gap, act_name, gaps_of, steps_of
from research.history.texts import held_edition, wording
from research.history.transitional import amendments_after
from research.history.versions import versions_of
from research.locating import Locator
from research.mirror import Mirror
from research.notices import Notice, NoticeKind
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
    gaps = [gap for gap in _gaps_that_matter(cited) if gap.overlaps(since, day)]
    return _cannot_tell(since, f"{gaps[0].period}: {gaps[0].reason}") if gaps else None


def _cannot_tell(since: date, why: str) -> Notice:
    return Notice(NoticeKind.CAUTION, f"{since} より後に改正されたかどうかは確認できません（{why}）")


def _clause_changed(reader: Reader, found: FoundClause, since: date, day: date) -> Notice | None:
    """A clause's notes name every 改正通達 that changed it, so they speak for the time before our first crawl."""
    versions = versions_of(reader, found)
    for version in versions:
        if version.before is not None and since < version.since <= day:
            message = f"{version.since} の取得で、本文が書き換えられているのを確認しました"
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
        message = f"{seen[-1]} の取得で、本文が書き換えられているのを確認しました"
        return Notice(NoticeKind.CHANGED, message, date=seen[-1])
    if versions[0].since <= since or document.doc_type.source.is_final:
        return None
    return _cannot_tell(since, f"初めて取得したのは {versions[0].since} です")


def _gaps_that_matter(cited: Cited) -> list[Gap]:
    """A provision that reads the same on both sides of a gap was not changed in it."""
    bridged = [step.gap for step in steps_of(cited.edition) if not is_changed_by(cited, step)]
    return [gap for gap in gaps_of(cited.edition) if gap not in bridged]


def _shown_by_texts(cited: Cited, since: date) -> Notice | None:
    for step in reversed(steps_of(cited.edition)):
        if step.revision.starts_on and since < step.day <= cited.edition.day and is_changed_by(cited, step):
            what = what_changes(cited.edition.reader, *sides(cited, step), cited.position)
            if not (gap := step.gap):
                message = f"{step.day} に{act_name(step.revision)}による{what}がありました"
                return Notice(NoticeKind.CHANGED, message, date=step.day)
            if gap.since and since < gap.since:
                dated = _shown_by_supplements(cited, gap.since - ONE_DAY)
                message = f"{gap.since} から {step.day} までの間に{what}がありました"
                return dated or Notice(NoticeKind.CHANGED, message, date=step.day)
    return None


def _shown_by_supplements(cited: Cited, since: date) -> Notice | None:
    """Only for days that the held texts leave open: they are the better witness."""
    edition, provision = cited.edition, cited.provision
    gaps = [gap for gap in _gaps_that_matter(cited) if gap.until and since <= gap.until]
    if not provision or not gaps:
        return None
    for mention, day in amendments_after(edition, provision, cited.position.paragraph, since):
        if any((gap.since or day) <= day <= (gap.until or day) + ONE_DAY for gap in gaps):
            cite = Locator(edition.reader, edition.day).address_of(edition, mention.provision).cite
            message = f"附則の経過措置によれば、この条は{mention.law_num}（{day} 施行）で改正されています"
            return Notice(NoticeKind.CHANGED, message, cite, day)
    return None


def basis_changed(reader: Reader, found: FoundClause | FoundDocument, day: date) -> list[Notice]:
    """The provisions that it cites and that were amended after its own date, the latest first."""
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
    if not dated:
        return []

    def find() -> list[Notice]:
        notices = _changed_bases(reader, targets_of(reader, *key), dated, day, is_clause=bool(key[1]))
        return sorted(notices, key=lambda notice: notice.date or date.min, reverse=True)[:_MOST_NOTICES]

    return _bases.get(reader, (key, day), find)


def _changed_bases(
    reader: Reader, bases: list[GuidanceTarget], dated: date, day: date, *, is_clause: bool
) -> Iterator[Notice]:
    locator, editions = Locator(reader, day), dict[str, Edition | None]()
    by_paragraph = {(each.title, each.number) for each in bases if each.paragraph}
    finest = [each for each in bases if each.paragraph or (each.title, each.number) not in by_paragraph]
    for basis in finest[:_MOST_BASES]:
        if basis.title not in editions:
            laws = laws_titled(reader, basis.title, day)
            editions[basis.title] = held_edition(reader, laws[0], day) if len(laws) == 1 else None
        edition = editions[basis.title]
        if not edition or not (provision := edition.find(basis.number)):
            continue
        cited = Cited(edition, provision, Position(str(basis.paragraph or "")))
        # A 通達 is kept up to date, so an old 附則 says nothing against a clause that was left as it is.
        notice = _shown_by_texts(cited, dated) or (None if is_clause else _shown_by_supplements(cited, dated))
        if notice:
            exists = bool(wording(reader, provision, cited.position))
            cite = locator.address_of(edition, provision, cited.position if exists else None).cite
            own = f"この通達の最後の改正（{dated.year} 年）" if is_clause else f"この文書の日付（{dated}）"
            message = f"根拠の{cite}は、{own}より後に改正されています。{notice.message}"
            yield Notice(NoticeKind.BASIS_CHANGED, message, cite, notice.date)
