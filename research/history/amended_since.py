"""Whether a cited text was amended after a given day. It is quick enough to ask for every citation of a document."""

from datetime import date

from legal.text.dates import ONE_DAY
from legal.text.messages import worded
from research.addresses import Found, FoundClause, FoundDocument
from research.documents import document_cite
from research.history.differences import CitedPart, cited_by, is_changed_by, sides, what_changes
from research.history.steps import Gap, act_name, gaps_of, steps_of
from research.history.transitional import amendments_after
from research.history.versions import versions_of
from research.locating import Locator
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind
from store.clause_history import amendments_of
from store.clock import as_date
from store.guidance_versions import document_versions
from store.reader import Reader


def changed_since(mirror: Mirror, found: Found, since: date, day: date) -> Notice | None:
    """`changed` if it was amended after `since` and by `day`; a `caution` if the store cannot tell."""
    if since >= day:
        return None
    if isinstance(found, FoundClause):
        return _clause_changed(mirror.store, found, since, day)
    if isinstance(found, FoundDocument):
        return _document_changed(mirror.store, found, since, day)
    cited = cited_by(found)
    if notice := shown_by_texts(cited, since) or shown_by_supplements(cited, since):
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
        issued_on = as_date(letter.issued_on) if letter else None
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


def shown_by_texts(cited: CitedPart, since: date) -> Notice | None:
    for step in reversed(steps_of(cited.edition)):
        if step.revision.starts_on and since < step.day <= cited.edition.day and is_changed_by(cited, step):
            what = what_changes(cited.edition.reader, *sides(cited, step), cited.position)
            if not (gap := step.gap):
                message = worded("{} に{}による{}がありました", step.day, act_name(step.revision), what)
                return Notice(NoticeKind.CHANGED, message, date=step.day)
            if gap.since and since < gap.since:
                dated = shown_by_supplements(cited, gap.since - ONE_DAY)
                message = worded("{} から {} までの間に{}がありました", gap.since, step.day, what)
                return dated or Notice(NoticeKind.CHANGED, message, date=step.day)
    return None


def shown_by_supplements(cited: CitedPart, since: date) -> Notice | None:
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
